// After a call in the same chain, a failed read is placed at its dot.
const find = () => ({});
find().manager.id;
