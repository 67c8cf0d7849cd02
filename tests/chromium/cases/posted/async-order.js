// The usual async and await puzzle, with a response that is read in a task.
async function first() { console.log('first'); await second(); console.log('first end'); }
async function second() { console.log('second'); return Promise.resolve(); }
new Response('"body"').json().then(console.log);
setTimeout(() => console.log('timer'));
first();
new Promise((resolve) => { console.log('executor'); resolve(); }).then(() => console.log('a')).then(() => console.log('b')).then(() => console.log('c')).finally(() => console.log('d'));
console.log(btoa('hi'), structuredClone([1]).length, new URL('http://a/b?c=1').searchParams.get('c'));
