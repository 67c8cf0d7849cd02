// From Node 22, an exit code of 0 does not hide a top-level await that never settles.
process.exitCode = 0;
process.on('exit', (code) => console.log(code, process.exitCode));
await new Promise(() => {});
