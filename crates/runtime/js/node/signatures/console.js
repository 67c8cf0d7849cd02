// Recorded from Node by tests/record-signatures.js. signatures.js explains the format.
'use strict';

// prettier-ignore
module.exports = {
  '': {"log":0,"warn":0,"dir":0,"time":0,"timeEnd":0,"timeLog":0,"trace":0,"assert":0,"clear":0,"count":0,"countReset":0,"group":0,"groupEnd":0,"table":0,"debug":0,"info":0,"dirxml":0,"error":0,"groupCollapsed":0,"Console":1,"profile":0,"profileEnd":0,"timeStamp":0,"context":1,"_stdoutErrorHandler":[1,""],"_stderrErrorHandler":[1,""],"createTask":0},
  'Console.prototype': {"log":0,"warn":0,"dir":2,"time":0,"timeEnd":0,"timeLog":0,"trace":0,"assert":1,"clear":0,"count":0,"countReset":0,"group":0,"groupEnd":0,"table":2,"debug":{"18":[0,"log"],"22":0},"info":{"18":[0,"log"],"22":0},"dirxml":[0,"log"],"error":{"18":[0,"warn"],"22":0},"groupCollapsed":[0,"group"]},
};
