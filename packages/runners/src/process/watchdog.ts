import { spawn, spawnSync } from 'node:child_process';

// Waits on its input. A line dismisses it. An end of input, which even a parent killed outright delivers, makes it
// end the process group and every descendant that has left that group: politely first, and a second later for good.
// Given a file, it first freezes the group and writes to that file, whose time then says when the group last acted.
const SCRIPT = `
read -r dismissed && exit
[ -n "$2" ] && kill -s STOP -- "-$1" && printf ' ' >> "$2"
tree=$(ps -A -o pid= -o ppid= -o pgid= | awk -v root="$1" '
  { parent[$1] = $2; if ($3 == root) found[$1] = 1 }
  END {
    do { grew = 0; for (pid in parent) if (!(pid in found) && (parent[pid] in found)) found[pid] = grew = 1 } while (grew)
    for (pid in found) print pid
  }')
kill -s TERM -- "-$1" $tree
kill -s CONT -- "-$1"
for tenth in 0 1 2 3 4 5 6 7 8 9; do kill -s 0 -- "-$1" && sleep 0.1; done
kill -s KILL -- "-$1" $tree
`;

export interface Watchdog {
  /** Ends the whole tree. */
  strike(): Promise<void>;
  /** For when the process has exited by itself: ends only what it left behind in its group. */
  dismiss(): void;
}

/** Guards the tree of a process that leads its own group, so that the tree cannot outlive this process. */
export function watchTree(pid: number, lastSign = ''): Watchdog {
  if (process.platform === 'win32') {
    return { strike: async () => void spawnSync('taskkill', ['/pid', `${pid}`, '/T', '/F']), dismiss: () => {} };
  }
  const watchdog = spawn('/bin/sh', ['-c', SCRIPT, 'watchdog', `${pid}`, lastSign], {
    detached: true,
    stdio: ['pipe', 'ignore', 'ignore'],
  });
  const gone = new Promise<void>((resolve) => watchdog.on('close', () => resolve()).on('error', () => resolve()));
  watchdog.stdin.on('error', () => {});
  return {
    strike() {
      watchdog.stdin.end();
      return gone;
    },
    dismiss() {
      watchdog.stdin.end('\n');
      try {
        process.kill(-pid, 'SIGKILL');
      } catch {
        // Nothing was left behind.
      }
    },
  };
}
