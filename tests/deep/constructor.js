// A constructor that calls `new` on its own class.
console.log('before');
class A {
  constructor() {
    new A();
  }
}
new A();
