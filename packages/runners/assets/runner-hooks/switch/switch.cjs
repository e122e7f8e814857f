module.exports = function createSwitch(setting, openJournal) {
  const [, mutant, limit, journal] = /^(\S+) (\S+) (.*)$/.exec(setting);
  const [active, most] = [Number(mutant), Number(limit) || Infinity];
  const write = openJournal(journal);
  const seen = [];
  let loops = 0;
  return (number) => {
    if (number === 0) {
      loops++;
      if (loops === most) write('overrun\n');
      if (loops >= most) throw new Error('This loop does not end.');
      if (active === 0 && loops >= 1024 && (loops & (loops - 1)) === 0) write(`loops\t${loops}\n`);
      return false;
    }
    if (!seen[number] && (active === 0 || active === number)) {
      seen[number] = true;
      write(`hit\t${number}\n`);
    }
    return number === active;
  };
};
