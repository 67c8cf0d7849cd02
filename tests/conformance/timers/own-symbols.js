// The symbols that show when a timer or an immediate is printed.
console.log(Object.getOwnPropertySymbols(setTimeout(() => {})));
console.log(Object.getOwnPropertySymbols(setImmediate(() => {})));
