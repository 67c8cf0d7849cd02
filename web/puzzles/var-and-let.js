for (var i = 0; i < 2; i++) {
  setTimeout(() => console.log('var', i), 300);
}
for (let j = 0; j < 2; j++) {
  setTimeout(() => console.log('let', j), 100);
}
console.log('i is', i);
