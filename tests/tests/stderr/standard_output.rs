//! Hexloop's standard output has no backpressure. This holds it against Node's when that is a file.

use hexloop_trace::SourceFile;

use crate::{predict, program, real::Node};

#[test]
fn writing_to_stdout_behaves_as_when_it_is_a_file() {
    let source = "const { stdout } = process;
        const events = [stdout.isTTY];
        for (const size of [10, 16383, 16384, 65536, 500_000]) {
            events.push(stdout.write('x'.repeat(size), () => events.push(`wrote ${size}`)));
        }
        events.push(stdout.writableLength, stdout.writableNeedDrain);
        stdout.on('drain', () => events.push('drain'));
        process.nextTick(() => events.push('tick'));
        setImmediate(() => {
            console.error(events.join());
            console.log('y'.repeat(500_000));
            process.exit();
        });";
    let file = SourceFile::new("main.js", source);
    for node in Node::all() {
        let real = node.run_into_file(&file);
        let predicted = predict(&program(file.clone(), node.version));
        assert_eq!((predicted.stderr, predicted.stdout.len()), (real.stderr, real.stdout.len()), "{}", node.version);
    }
}
