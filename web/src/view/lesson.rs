//! The lesson that is open, and the list of them all.

use hexloop_lessons::{Group, Lesson};
use hexloop_trace::{Ending, ModuleKind, StepId, link::Link};
use hexloop_words::Sentence;
use yew::prelude::*;

use super::{
    Page,
    controls::{actions, button, card, element, icon_button, icons, paragraph, remark},
};
use crate::state::{Action, Dialog, Move, Variant};

#[component]
pub fn LessonCard(page: &Page) -> Html {
    let run = page.fresh_run().cloned();
    let notes = use_memo((run, page.language, page.lesson.map(|lesson| lesson.id.as_str())), |(run, language, _)| {
        let remarks = page.lesson.zip(run.as_ref()).map(|(lesson, run)| lesson.remarks(*language, &run.trace));
        let mut notes: Vec<_> = remarks.into_iter().flatten().filter_map(|it| Some((it.step?, it.text))).collect();
        notes.sort_by_key(|(step, _)| *step);
        notes
    });
    let Some(lesson) = page.lesson else { return Html::default() };

    let position = [("number", (lesson.position() + 1).into()), ("count", hexloop_lessons::all().count().into())];
    let head = html! {
        <div class="card-head">
            <div>
                {remark(page.words().text("course-position", &position))}
                <h2>{lesson.title(page.language)}</h2>
            </div>
            {icon_button("quiet", icons::CLOSE, page.say("course-leave"), page.on(Action::CloseLesson))}
        </div>
    };
    let own = lesson.program();
    let body = if (&own.files, &own.settings) == (&page.program.files, &page.program.settings) {
        progress(page, lesson, &notes)
    } else {
        let restore = anchor(page, "button small", lesson, page.say("course-restore"));
        html! { <>{remark(page.say("course-changed"))}{actions([restore, onward(page, lesson, "button small")])}</> }
    };
    let summary = html! { <div class="lesson-summary" tabindex="0">{paragraph(&lesson.summary(page.language))}</div> };
    card("lesson", [head, summary, body])
}

/// The notes of the latest step that has any, and the way to the next.
fn progress(page: &Page, lesson: &'static Lesson, notes: &[(StepId, Sentence)]) -> Html {
    // A note may give the output away.
    if page.output_hidden() {
        return Html::default();
    }
    let (read, ahead) = notes.split_at(notes.partition_point(|(step, _)| *step <= page.cursor()));
    let current = read.iter().filter(|(step, _)| Some(step) == read.last().map(|(last, _)| last));
    let current = current.map(|(_, text)| element("div", classes!("lesson-note", page.tone()), paragraph(text)));
    let over = page.fresh_run().is_some_and(|run| !matches!(run.trace.ending, Ending::AwaitingHost { .. }));
    let (status, next) = match ahead.first() {
        None if over => (page.say("course-finished"), onward(page, lesson, "button small primary")),
        None => Default::default(),
        Some((step, _)) => {
            let label = page.say(if read.is_empty() { "course-begin" } else { "course-onward" });
            let status = format!("{} / {}", read.len(), notes.len());
            (status, button("button small primary", label, page.on(Action::Move(Move::To(*step)))))
        }
    };
    let contrast = lesson.contrast.as_ref().zip(page.trace()).map(|(other, trace)| {
        let module = if other.module == ModuleKind::Detect { trace.module } else { other.module };
        let compare = Action::Compare(Variant::of(trace), Variant { node: other.node, module });
        button("button small", page.say("course-contrast"), page.on(compare))
    });
    html! {
        <>
            <div class="live" aria-live="polite">{for current}</div>
            {actions([remark(status), contrast.unwrap_or_default(), next])}
        </>
    }
}

fn onward(page: &Page, lesson: &Lesson, class: &'static str) -> Html {
    match lesson.next() {
        _ if page.embed => Html::default(),
        Some(next) => anchor(page, class, next, page.say("course-next")),
        None => button(class, page.say("course-all"), page.opens(Dialog::Lessons)),
    }
}

fn anchor(page: &Page, class: &'static str, lesson: &Lesson, label: String) -> Html {
    html! { <a {class} href={address_of(page, lesson)}>{label}</a> }
}

fn address_of(page: &Page, lesson: &Lesson) -> String {
    format!("#{}", Link { embed: page.embed, ..Link::lesson(&lesson.id) }.to_fragment().unwrap_or_default())
}

pub fn catalogue(page: &Page) -> Html {
    let entry = |lesson: &Lesson| {
        let is_open = page.lesson.is_some_and(|open| open.id == lesson.id);
        html! {
            <li>
                <a class="entry" href={address_of(page, lesson)} aria-current={is_open.then_some("page")}>
                    <span class="muted">{lesson.position() + 1}</span>
                    {lesson.title(page.language)}
                </a>
            </li>
        }
    };
    let group = |group: &Group| {
        html! { <section><h3>{group.title(page.language)}</h3><ol>{for group.lessons.iter().map(entry)}</ol></section> }
    };
    element("div", "catalogue", hexloop_lessons::groups().iter().map(group).collect())
}
