// Hands a call of go, cargo, mvn or gradle to src/run/relay.ts, and exits with the code that comes back.
const [socket, ...argv] = process.argv.slice(2);
const connection = require('node:net').connect(socket);

process.exitCode = 1;
connection.write(`${JSON.stringify({ argv, cwd: process.cwd(), env: process.env })}\n`);
connection.on('data', (code) => {
  process.exitCode = Number(code);
});
