//! The list of the lessons, or of the puzzles, with what has been done.

use hexloop_lessons::{Group, Lesson, Sequence};
use wasm_bindgen_futures::spawn_local;
use yew::prelude::*;

use crate::{
    Page,
    browser::{course, find, focus},
    state::{Attempt, Dialog},
    view::{
        controls::{actions, button, element, icon, icons, remark},
        lesson::{address_of, link},
    },
};

#[component]
pub fn Catalogue(page: &Page) -> Html {
    let failed = use_state(|| false);
    let setter = failed.setter();
    use_effect_with(*failed, move |&failed| {
        if !failed && course::downloaded().is_none() {
            spawn_local(async move { setter.set(course::download().await.is_none()) });
        }
    });
    use_effect_with(course::downloaded().is_some(), |_| focus(find("dialog :is([data-first], [aria-current])")));

    match course::downloaded() {
        Some(course) if page.dialog == Some(Dialog::Puzzles) => list(page, &course.puzzles),
        Some(course) => list(page, &course.lessons),
        None if *failed => {
            let retry = button("button", page.say("engine-retry"), Callback::from(move |_| failed.set(false)));
            actions([remark(page.say("notice-no-course")), retry])
        }
        None => remark(page.say("course-loading")),
    }
}

fn list(page: &Page, sequence: &Sequence) -> Html {
    let ui = page.ui();
    let attempt = |lesson: &Lesson| page.attempts.get(&lesson.id).copied();
    let is_done =
        |lesson: &Lesson| page.finished_lessons.contains(&lesson.id) || attempt(lesson) == Some(Attempt::Solved);
    let entry = |lesson: &Lesson| {
        let is_open = page.lesson.is_some_and(|open| open.id == lesson.id);
        let mark = match attempt(lesson) {
            Some(Attempt::Solved) => Some(("done", icons::CHECK, "puzzle-solved")),
            Some(Attempt::Tried) => Some(("done tried", icons::MINUS, "puzzle-tried")),
            None => is_done(lesson).then_some(("done", icons::CHECK, "course-done")),
        };
        html! {
            <li>
                <a class="entry" href={address_of(lesson, false)} aria-current={is_open.then_some("page")}>
                    <span class="muted">{sequence.position(lesson) + 1}</span>
                    {lesson.title(ui.language)}
                    if let Some((class, path, id)) = mark {
                        <span {class} role="img" aria-label={ui.say(id)} title={ui.say(id)}>{icon(path)}</span>
                    }
                </a>
            </li>
        }
    };
    let group = |group: &Group| {
        let heading = element("h3", "", group.title(ui.language).into());
        element("section", "", Html::from_iter([heading, element("ol", "", group.lessons.iter().map(entry).collect())]))
    };

    let done = sequence.all().filter(|lesson| is_done(lesson)).count();
    let id = if page.dialog == Some(Dialog::Puzzles) { "puzzle-progress" } else { "course-progress" };
    let progress = ui.words().text(id, &[("done", done.into()), ("count", sequence.all().count().into())]);
    // A puzzle that was guessed wrongly comes up again once every other has been tried.
    let next = sequence.all().filter(|lesson| !is_done(lesson)).min_by_key(|lesson| attempt(lesson));
    let onward = next.map(|next| {
        let id = if sequence.position(next) == 0 { "course-start" } else { "course-resume" };
        link(next, false, "button small primary", ui.say_with(id, "number", sequence.position(next) + 1))
    });
    let groups = element("div", "catalogue", sequence.0.iter().map(group).collect());
    Html::from_iter([actions(onward.into_iter().chain([remark(progress)])), groups])
}
