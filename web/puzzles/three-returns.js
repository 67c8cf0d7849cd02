const { log } = console;
const ready = Promise.resolve();

const promise = async () => ready;
const awaited = async () => await ready;
const value = async () => 1;

promise().then(() => log('promise'));
awaited().then(() => log('awaited'));
value().then(() => log('value'));
