const { isWanted } = require('../channel.cjs');

// Jest 30 reads the paths, earlier versions the objects.
module.exports = (paths) => ({ filtered: paths.filter(isWanted).flatMap((test) => [test, { test }]) });
