// JSON nested 100,000 deep, which Node parses.
console.log('before');
JSON.parse('['.repeat(100000) + ']'.repeat(100000));
