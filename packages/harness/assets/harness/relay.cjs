// Runs inside the network namespace: joins one loopback port to the model double's socket, and starts the program.
const { spawn } = require('node:child_process');
const { connect, createServer } = require('node:net');
const { networkInterfaces } = require('node:os');

const [socket, port, program, ...args] = process.argv.slice(2);

const interfaces = Object.keys(networkInterfaces()).join();
if (interfaces !== 'lo') throw new Error(`Expected only the loopback interface, but found: ${interfaces}`);

createServer({ noDelay: true }, (client) => {
  const double = connect(socket);
  client.on('error', () => double.destroy()).pipe(double);
  double.on('error', () => client.destroy()).pipe(client);
}).listen(Number(port), '127.0.0.1', () => {
  spawn(program, args, { stdio: 'inherit' }).on('exit', (code, signal) => {
    if (signal) process.kill(process.pid, signal);
    process.exit(code ?? 1);
  });
});
