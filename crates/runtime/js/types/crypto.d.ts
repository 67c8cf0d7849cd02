interface Bindings {
  /** Hashes and derived keys. An algorithm is named as in `node/crypto/algorithms.js`. */
  crypto: {
    /** The hash of `parts` in turn, or with a key their HMAC. */
    digest(algorithm: string, key: Uint8Array | undefined, parts: Uint8Array[]): Uint8Array;
    pbkdf2(algorithm: string, password: Uint8Array, salt: Uint8Array, rounds: number, length: number): Uint8Array;
    scrypt(password: Uint8Array, salt: Uint8Array, logN: number, r: number, p: number, length: number): Uint8Array;
    randomBytes(length: number): Uint8Array;
  };
}
