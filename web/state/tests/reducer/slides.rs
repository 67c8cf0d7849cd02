//! What a saved picture says.

use hexloop_web_state::MOST_SLIDES;

use super::*;

#[test]
fn each_slide_has_the_phase_the_line_and_the_output_of_its_step() {
    let state = open(
        "setImmediate(function soon() {\n  console.log('b');\n  setTimeout(() => {\n    console.log('c');\n  });\n});\nconsole.log('a');",
    );
    let slides = state.animation().unwrap().slides;
    let printing = |count: usize| {
        let slide = slides.iter().find(|slide| slide.output.total == count).unwrap();
        let waiting: Vec<_> =
            slide.phases.iter().filter(|list| list.total > 0).map(|list| list.title.as_str()).collect();
        (
            slide.output.items[count - 1].0.as_str(),
            slide.line,
            slide.active.map(|at| slide.phases[at].title.as_str()),
            waiting,
        )
    };
    assert_eq!(printing(1), ("a", Some(7), None, vec!["check"]));
    assert_eq!(printing(2), ("b", Some(2), Some("check"), vec![]));
    assert_eq!(printing(3), ("c", Some(4), Some("timers"), vec![]));
}

#[test]
fn a_picture_says_what_it_leaves_out() {
    let long = open("for (let i = 0; i < 500; i++) setImmediate(() => console.log(i));").animation().unwrap();
    assert!(long.slides.len() == MOST_SLIDES && long.warning.contains("of a longer run"));
    assert!(open("console.log(Math.random());").picture().unwrap().warning.contains("random value"));
    let mut race = open(RACE);
    survey(&mut race);
    assert!(race.picture().unwrap().warning.contains("one of its orders"));
    retype(&mut race, "(");
    assert!(race.picture().is_none());
}
