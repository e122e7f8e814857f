import os
import sys


class Switch:
    def __init__(self, setting):
        self.set(setting)

    def set(self, setting):
        mutant, limit, self.journal = setting.split(" ", 2)
        self.active, self.limit = int(mutant), int(limit) or float("inf")
        self.seen, self.loops = set(), 0

    # Tests patch these.
    def write(self, line, open=os.open, write=os.write, close=os.close):
        journal = open(self.journal, os.O_WRONLY | os.O_APPEND | os.O_CREAT)
        write(journal, (line + "\n").encode(errors="replace"))
        close(journal)

    def on(self, number):
        if number == 0:
            self.loops += 1
            if self.loops >= self.limit:
                self.write("overrun")
                os._exit(1)
            if self.active == 0 and self.loops >= 1024 and self.loops & (self.loops - 1) == 0:
                self.write(f"loops\t{self.loops}")
            return False
        if self.active in (0, number) and number not in self.seen:
            self.seen.add(number)
            self.write(f"hit\t{number}")
        return number == self.active


def shared(default):
    return vars(sys).setdefault("pan_switch", Switch(os.environ.get("PAN_TRIAL", default)))
