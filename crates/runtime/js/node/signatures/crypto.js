// Recorded from Node by tests/record-signatures.js. signatures.js explains the format.
'use strict';

// prettier-ignore
module.exports = {
  '': {"checkPrime":1,"checkPrimeSync":1,"createCipheriv":4,"createDecipheriv":4,"createDiffieHellman":4,"createDiffieHellmanGroup":1,"createECDH":1,"createHash":2,"createHmac":3,"createPrivateKey":1,"createPublicKey":1,"createSecretKey":2,"createSign":2,"createVerify":2,"diffieHellman":{"18":1,"24":2},"generatePrime":3,"generatePrimeSync":1,"getCiphers":[0,""],"getCipherInfo":{"18":2,"26":1},"getCurves":[0,""],"getDiffieHellman":[1,"createDiffieHellmanGroup"],"getHashes":[0,""],"hkdf":6,"hkdfSync":5,"pbkdf2":6,"pbkdf2Sync":5,"generateKeyPair":3,"generateKeyPairSync":2,"generateKey":3,"generateKeySync":2,"privateDecrypt":[2,""],"privateEncrypt":[2,""],"publicDecrypt":[2,""],"publicEncrypt":[2,""],"randomBytes":2,"randomFill":4,"randomFillSync":1,"randomInt":3,"randomUUID":1,"scrypt":4,"scryptSync":3,"sign":[4,"signOneShot"],"setEngine":2,"timingSafeEqual":{"18":0,"22":[0,""]},"getFips":0,"setFips":1,"verify":[5,"verifyOneShot"],"Certificate":0,"Cipher":3,"Cipheriv":4,"Decipher":3,"Decipheriv":4,"DiffieHellman":4,"DiffieHellmanGroup":1,"ECDH":1,"Hash":2,"Hmac":3,"KeyObject":2,"Sign":2,"Verify":2,"X509Certificate":1,"secureHeapUsed":0,"createCipher":3,"createDecipher":3,"getRandomValues":1,"hash":{"20":2,"24":3},"argon2":3,"argon2Sync":2,"randomUUIDv7":1,"encapsulate":2,"decapsulate":3,"createMac":3,"getMacs":[0,""],"parsePKCS12":1},
  'Certificate': {"exportChallenge":2,"exportPublicKey":2,"verifySpkac":2},
  'Certificate.prototype': {"verifySpkac":2,"exportPublicKey":2,"exportChallenge":2},
  'Cipher.prototype': {"_transform":3,"_flush":1,"update":3,"final":1,"setAutoPadding":1,"getAuthTag":0,"setAAD":2},
  'Cipheriv.prototype': {"_transform":3,"_flush":1,"update":3,"final":1,"setAutoPadding":1,"getAuthTag":0,"setAAD":2},
  'Decipher.prototype': {"_transform":3,"_flush":1,"update":3,"final":1,"setAutoPadding":1,"setAuthTag":2,"setAAD":2},
  'Decipheriv.prototype': {"_transform":3,"_flush":1,"update":3,"final":1,"setAutoPadding":1,"setAuthTag":2,"setAAD":2},
  'DiffieHellman.prototype': {"generateKeys":[1,"dhGenerateKeys"],"computeSecret":[3,"dhComputeSecret"],"getPrime":[1,"dhGetPrime"],"getGenerator":[1,"dhGetGenerator"],"getPublicKey":[1,"dhGetPublicKey"],"getPrivateKey":[1,"dhGetPrivateKey"],"setPublicKey":2,"setPrivateKey":2},
  'DiffieHellmanGroup.prototype': {"generateKeys":[1,"dhGenerateKeys"],"computeSecret":[3,"dhComputeSecret"],"getPrime":[1,"dhGetPrime"],"getGenerator":[1,"dhGetGenerator"],"getPublicKey":[1,"dhGetPublicKey"],"getPrivateKey":[1,"dhGetPrivateKey"]},
  'ECDH': {"convertKey":5},
  'ECDH.prototype': {"computeSecret":[3,"dhComputeSecret"],"setPrivateKey":2,"setPublicKey":2,"getPrivateKey":[1,"dhGetPrivateKey"],"generateKeys":2,"getPublicKey":2},
  'Hash.prototype': {"copy":1,"_transform":3,"_flush":1,"update":2,"digest":1},
  'Hmac.prototype': {"update":2,"digest":1,"_flush":1,"_transform":3},
  'KeyObject': {"from":1},
  'KeyObject.prototype': {"equals":1,"toCryptoKey":3},
  'Sign.prototype': {"_write":3,"update":2,"sign":2},
  'Verify.prototype': {"_write":3,"update":2,"verify":3},
  'X509Certificate.prototype': {"toJSON":0,"checkHost":2,"checkEmail":2,"checkIP":2,"checkIssued":1,"checkPrivateKey":1,"verify":1,"toLegacyObject":0},
};
