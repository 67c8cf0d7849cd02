async function load() {
  // Hexloop resolves this against its own site.
  // In Node, give the full URL.
  const response = await fetch('samples/hello.txt');
  console.log('status', response.status);
  console.log((await response.text()).trim());
}

load();
setImmediate(() => console.log('the loop goes on'));
