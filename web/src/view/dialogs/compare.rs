//! The same program on two versions, or as two kinds of module, side by side.

use hexloop_trace::{Changes, Ending, ModuleKind, NodeVersion, Trace, Why, without_readings};
use yew::prelude::*;

use crate::{
    state::{Action, Edit, Found, Question, Variant},
    view::{
        Page,
        bar::{module_name, version_name},
        controls::{actions, button, card, element, paragraph, picker, prose, remark},
        results::failure_text,
    },
};

/// How many writes each side lists, and how many of those come before the first difference.
const LISTED: usize = 200;
const CONTEXT: usize = 20;
const WRITE_CHARACTERS: usize = 1000;

#[component]
pub fn Comparison(page: &Page) -> Html {
    let Some(sides) = page.survey.sides else { return remark(page.say("compare-nothing")) };
    let words = page.words();
    let pair = page.survey.trace(sides[0], true).zip(page.survey.trace(sides[1], true));
    let difference = pair.and_then(|(left, right)| left.compare(right));
    let verdict = match (pair, &difference) {
        (Some((left, right)), Some(difference)) => {
            let first = element("h4", "", prose(&words.difference(left, right, difference)));
            let cause = match page.survey.answer(Question::Explain(sides)) {
                Some(Found::Cause(Some(rule))) => paragraph(&words.version_rule(*rule)),
                Some(_) => paragraph(&words.version_rule(difference.rule)),
                None => remark(page.say("compare-searching")),
            };
            card("tone-warning", [first, cause])
        }
        (Some((left, right)), None) => {
            let sameness = words.sameness(left, right);
            card(if sameness.is_certain { "tone-good" } else { "tone-warning" }, [paragraph(&sameness.text)])
        }
        (None, _) => card("", [remark(page.say("compare-running"))]),
    };

    let start = difference.as_ref().and_then(|it| it.left.or(it.right)).unwrap_or(0).saturating_sub(CONTEXT);
    let listed = |trace: &Trace| start.min(trace.output.len())..(start + LISTED).min(trace.output.len());
    let changes = pair.filter(|_| difference.is_some()).map(|(left, right)| {
        let lines = without_readings(&[&left.output, &right.output], left.read_clock || right.read_clock);
        let Changes { left, right } = Changes::between(&lines[0][listed(left)], &lines[1][listed(right)]);
        [left, right]
    });
    let side = |index: usize| {
        let body = match page.survey.answer(Question::Run { variant: sides[index], record: true }) {
            Some(Found::Trace(trace)) => {
                let changed = changes.as_ref().map_or(&[][..], |changes| &changes[index]);
                let why = difference.as_ref().and_then(|it| Some(&it.whys.as_ref()?[index]));
                output(page, trace, listed(trace), changed, why)
            }
            Some(Found::Nothing(failure)) => remark(failure_text(page, failure)),
            _ => Html::default(),
        };
        card("side", [pickers(page, sides, index), body])
    };
    html! { <><div role="status">{verdict}</div><div class="sides">{side(0)}{side(1)}</div></> }
}

fn pickers(page: &Page, sides: [Variant; 2], index: usize) -> Html {
    let own = sides[index];
    let choose = page.dispatch.reform(move |variant| {
        if index == 0 { Action::Compare(variant, sides[1]) } else { Action::Compare(sides[0], variant) }
    });
    let label = |id| page.say_with(id, "left", index == 0);
    let modules = [ModuleKind::CommonJs, ModuleKind::Module];
    let switcher = page.clone();
    let switch = move |_| {
        let mut settings = switcher.program.settings.clone();
        settings.node = own.node;
        if switcher.trace().is_some_and(|trace| trace.module != own.module) {
            settings.module = own.module;
        }
        switcher.send(Action::Show(None));
        switcher.send(Action::Edit(Edit::Configure(settings)));
    };
    actions([
        picker(
            label("compare-version"),
            &NodeVersion::ALL,
            own.node,
            version_name,
            choose.reform(move |node| Variant { node, ..own }),
        ),
        picker(
            label("compare-module"),
            &modules,
            own.module,
            |kind| module_name(page, kind),
            choose.reform(move |module| Variant { module, ..own }),
        ),
        button("button", page.say("compare-switch"), switch.into()),
    ])
}

fn output(page: &Page, trace: &Trace, listed: std::ops::Range<usize>, changed: &[bool], why: Option<&Why>) -> Html {
    let words = page.words();
    let folded = |count: usize| (count > 0).then(|| remark(page.say_with("output-folded", "count", count)));
    let lines = trace.output[listed.clone()].iter().enumerate().map(|(index, write)| {
        let text: String = write.text.trim_end_matches('\n').chars().take(WRITE_CHARACTERS).collect();
        element("li", if changed.get(index) == Some(&true) { "differs" } else { "" }, text.into())
    });
    let caveats = trace.caveats();
    let is_plain_end = matches!(trace.ending, Ending::Exited { code: 0, .. }) || caveats.cut_run_short();
    let ending = (!is_plain_end).then(|| paragraph(&words.ending(trace)));
    let caveats: Html = caveats.iter().map(|caveat| paragraph(&words.caveat(caveat))).collect();
    let reasons = why.map(|why| {
        let chain = why.reasons.iter().map(|reason| element("li", "", prose(&words.reason(trace, reason))));
        html! { <><h4>{prose(&words.why_title(trace, why))}</h4>{element("ol", "chain", chain.collect())}</> }
    });
    html! {
        <>
            {folded(listed.start)}
            <ol class="lines" tabindex="0">{for lines}</ol>
            {folded(trace.output.len() - listed.end)}
            {ending}
            {caveats}
            {reasons}
        </>
    }
}
