// A rejection that is no error is wrapped in one, which has a stack from Node 20 on.
Promise.reject('text');
