// A getter that reads itself.
console.log('before');
const o = {
  get a() {
    return this.a;
  },
};
o.a;
