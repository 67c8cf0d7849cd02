for (let i = 0; i < 100; i++) setTimeout(() => console.log(i), i * 1000);
