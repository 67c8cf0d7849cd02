// Recorded from Node by tests/record-signatures.js. signatures.js explains the format.
'use strict';

// prettier-ignore
module.exports = {
  '': {"queueMicrotask":1,"structuredClone":{"18":1,"20":0,"22":2},"fetch":{"18":[1,"fetch","AsyncFunction"],"20":1},"Event":1,"EventTarget":0,"AbortController":0,"AbortSignal":0,"MessageChannel":0,"MessagePort":0,"MessageEvent":1,"DOMException":0,"Headers":0,"Request":1,"Response":0},
  'Event.prototype': {"stopImmediatePropagation":0,"preventDefault":0,"composedPath":0,"stopPropagation":0,"initEvent":1},
  'EventTarget.prototype': {"addEventListener":2,"removeEventListener":2,"dispatchEvent":1},
  'AbortController.prototype': {"abort":0},
  'AbortSignal': {"abort":0,"timeout":1,"any":1},
  'AbortSignal.prototype': {"throwIfAborted":0},
  'MessagePort.prototype': {"postMessage":0,"start":0,"ref":0,"unref":0,"hasRef":{"18":[0,""],"22":0},"close":{"18":[1,""],"22":1}},
  'Headers.prototype': {"append":2,"delete":1,"get":1,"has":1,"set":2,"getSetCookie":0,"keys":0,"values":0,"entries":0,"forEach":1},
  'Request.prototype': {"clone":0,"blob":0,"arrayBuffer":0,"text":0,"json":0,"formData":{"18":[0,"formData","AsyncFunction"],"20":0},"bytes":0,"textStream":0},
  'Response': {"error":0,"json":{"18":0,"20":1},"redirect":1},
  'Response.prototype': {"clone":0,"blob":0,"arrayBuffer":0,"text":0,"json":0,"formData":{"18":[0,"formData","AsyncFunction"],"20":0},"bytes":0,"textStream":0},
};
