// Recorded from Node by tests/record-signatures.js. signatures.js explains the format.
'use strict';

// prettier-ignore
module.exports = {
  '': {"_debug":[0,"deprecated"],"_findPath":[3,""],"_nodeModulePaths":[1,""],"_resolveLookupPaths":[2,""],"_load":[3,""],"_resolveFilename":[4,""],"createRequire":1,"_initPaths":[0,""],"_preloadModules":[1,""],"syncBuiltinESMExports":0,"isBuiltin":1,"Module":0,"runMain":[0,"executeUserEntryPoint"],"findSourceMap":1,"SourceMap":1,"register":1,"registerHooks":1,"enableCompileCache":1,"findPackageJSON":1,"flushCompileCache":0,"stripTypeScriptTypes":1,"getCompileCacheDir":0,"getSourceMapsSupport":0,"setSourceMapsSupport":1},
  'Module.prototype': {"load":[1,""],"require":[1,""],"_compile":{"18":[2,""],"20":[3,""]}},
  'SourceMap.prototype': {"findEntry":2,"findOrigin":2},
};
