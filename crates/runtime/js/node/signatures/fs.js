// Recorded from Node by tests/record-signatures.js. signatures.js explains the format.
'use strict';

// prettier-ignore
module.exports = {
  '': {"appendFile":4,"appendFileSync":3,"access":3,"accessSync":2,"chown":4,"chownSync":3,"chmod":3,"chmodSync":2,"close":1,"closeSync":1,"copyFile":4,"copyFileSync":3,"cp":4,"cpSync":3,"createReadStream":2,"createWriteStream":2,"exists":2,"existsSync":1,"fchown":4,"fchownSync":3,"fchmod":3,"fchmodSync":2,"fdatasync":2,"fdatasyncSync":1,"fstat":1,"fstatSync":1,"fsync":2,"fsyncSync":1,"ftruncate":1,"ftruncateSync":1,"futimes":4,"futimesSync":3,"lchown":4,"lchownSync":3,"link":3,"linkSync":2,"lstat":1,"lstatSync":1,"lutimes":4,"lutimesSync":3,"mkdir":3,"mkdirSync":2,"mkdtemp":3,"mkdtempSync":2,"open":4,"openSync":3,"opendir":3,"opendirSync":2,"readdir":3,"readdirSync":2,"read":6,"readSync":5,"readv":4,"readvSync":3,"readFile":3,"readFileSync":2,"readlink":3,"readlinkSync":2,"realpath":3,"realpathSync":2,"rename":3,"renameSync":2,"rm":3,"rmSync":2,"rmdir":3,"rmdirSync":2,"stat":1,"statfs":1,"statSync":1,"statfsSync":1,"symlink":4,"symlinkSync":3,"truncate":3,"truncateSync":2,"unwatchFile":2,"unlink":2,"unlinkSync":1,"utimes":4,"utimesSync":3,"watch":3,"watchFile":3,"writeFile":4,"writeFileSync":3,"write":6,"writeSync":5,"writev":4,"writevSync":3,"Dir":3,"Dirent":{"18":2,"20":3},"Stats":{"18":14,"26":18},"ReadStream":2,"WriteStream":2,"FileReadStream":[2,"ReadStream"],"FileWriteStream":[2,"WriteStream"],"_toUnixTimestamp":[1,"toUnixTimestamp"],"openAsBlob":1,"glob":3,"globSync":2,"mkdtempDisposableSync":2,"Utf8Stream":0,"openAsBlobSync":1},
  'realpath': {"native":[3,""]},
  'realpathSync': {"native":[2,""]},
  'Dir.prototype': {"read":1,"readSync":0,"close":1,"closeSync":0,"entries":[0,"entries","AsyncGeneratorFunction"],"processReadResult":2,"readSyncRecursive":1},
  'Dirent.prototype': {"isDirectory":0,"isFile":0,"isBlockDevice":0,"isCharacterDevice":0,"isSymbolicLink":0,"isFIFO":0,"isSocket":0},
  'Stats.prototype': {"isFile":[0,""],"_checkModeProperty":[1,""]},
  'ReadStream.prototype': {"open":[0,""],"_construct":1,"_read":[1,""],"_destroy":[2,""],"close":[1,""]},
  'WriteStream.prototype': {"open":[0,""],"_construct":1,"_write":[3,""],"_writev":[2,""],"_destroy":[2,""],"close":[1,""],"destroySoon":[3,""]},
  'Utf8Stream.prototype': {"write":1,"flush":0,"flushSync":0,"reopen":1,"end":0,"destroy":0},
};
