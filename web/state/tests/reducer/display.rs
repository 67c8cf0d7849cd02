use hexloop_web_state::{Axis, Band, Shown, Window};

use super::*;

fn rows(source: &str) -> Vec<(String, usize)> {
    let run = open(source).run.unwrap();
    run.rows.iter().map(|row| (row.text(&run.trace.output, 5), row.times)).collect()
}

#[test]
fn writes_join_into_lines_and_long_lines_are_cut() {
    let found = rows("process.stdout.write('a'); console.log('b'); console.log('12345'); console.log('123456');");
    assert_eq!(found, [("ab".to_owned(), 1), ("12345".to_owned(), 1), ("12345…".to_owned(), 1)]);
}

#[test]
fn repeats_are_summarised_only_in_a_long_output() {
    assert_eq!(rows("for (let i = 0; i < 3; i++) console.log('x')").len(), 3);
    assert_eq!(rows("for (let i = 0; i < 400; i++) console.log('x')"), [("x".to_owned(), 400)]);
}

#[test]
fn a_long_output_shows_a_page_and_its_end() {
    let expected = [Shown::Folded(0..500), Shown::Rows(500..525), Shown::Folded(525..995), Shown::Rows(995..1000)];
    assert_eq!(Shown::around(500, 1000), expected);
    assert_eq!(Shown::around(999, 1000), [Shown::Folded(0..975), Shown::Rows(975..1000)]);
}

#[test]
fn every_step_can_be_reached_on_the_readable_axis() {
    let run = open("setTimeout(() => console.log('late'), 3_600_000)").run.unwrap();
    let axis = Axis::readable(&run.trace);
    for (step, _) in run.trace.steps_with_ids() {
        assert_eq!(axis.nearest_step(axis.step(step)), step);
    }
}

#[test]
fn zooming_keeps_its_anchor_and_stays_within_the_trace() {
    let window = Window::WHOLE.zoomed(4.0, 0.5);
    assert_eq!(window, Window { start: 0.375, span: 0.25 });
    assert_eq!(window.showing(1.0), Window { start: 0.75, span: 0.25 });
    assert_eq!(window.zoomed(0.0, 0.5), Window::WHOLE);
}

#[test]
fn every_pool_thread_has_a_band_in_the_timeline() {
    for threads in [4, 16, 128] {
        let source = format!(
            "process.env.UV_THREADPOOL_SIZE = {threads};
             for (let i = 0; i < {threads}; i++) require('crypto').pbkdf2('a', 'b', 1e5, 8, 'sha1', () => {{}});"
        );
        let run = open(&source).run.unwrap();
        let bands = Band::share(&run.lane_heights(false), 92.0);
        assert_eq!(bands.len(), 1 + threads);
        assert!(bands.iter().all(|band| band.height > 0.4 && band.top + band.height <= 92.0), "{bands:?}");
        assert!(bands.is_sorted_by(|upper, lower| upper.top + upper.height < lower.top));
    }
}

#[test]
fn jobs_that_pass_during_a_busy_wait_are_drawn_in_turn_and_end_before_it() {
    let run = open(
        "for (let i = 0; i < 5; i++) require('crypto').pbkdf2('a', 'b', 1e5, 8, 'sha1', () => {});
         const end = Date.now() + 1000; while (Date.now() < end);",
    )
    .run
    .unwrap();
    let axis = Axis::readable(&run.trace);
    let [first, fifth] = &run.timeline.lanes[1].bars[..] else { panic!("the first thread should take two jobs") };
    let (start, end) = axis.bar(fifth);
    assert!(axis.bar(first).1 <= start && start < end && end < axis.step(fifth.last_step));
}
