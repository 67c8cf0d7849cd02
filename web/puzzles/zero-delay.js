console.log('kettle');
setTimeout(() => console.log('tea'), 0);
console.log('cup');
