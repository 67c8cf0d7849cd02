const save = async (name) => name;

async function saveAll(names) {
  names.forEach(async (name) => {
    await save(name);
    console.log('saved', name);
  });
  console.log('all saved');
}

saveAll(['a', 'b']);
console.log('script');
