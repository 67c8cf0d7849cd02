//! The other threads of a run, for `js/node/threads/`.

use std::rc::Rc;

use hexloop_core::{Nanos, Op};
use hexloop_trace::Note;
use rquickjs::{Object, TypedArray, Value, convert::List};

use crate::{
    agent::Agent,
    engine::Text,
    threads::{Letter, Link, Start},
    world::trace_time,
};

/// Like `natives!`, for natives that use the link too.
macro_rules! linked {
    ($exports:ident, $agent:ident, $link:ident, { $($name:literal => $closure:expr,)* }) => {$({
        let ($agent, $link) = ($agent.clone(), $link.clone());
        $exports.set($name, rquickjs::Function::new($exports.ctx().clone(), $closure)?)?;
    })*};
}

pub fn install<'js>(exports: &Object<'js>, agent: &Rc<Agent>) -> rquickjs::Result<()> {
    let link = Link::of(agent);
    exports.set("id", link.id)?;
    linked!(exports, agent, link, {
        "listen" => move |listener: Value<'js>| link.listener.set(Some(agent.engine.keep(&listener))),
        "start" => move |is_process, text: Text, exit_mailbox, mailboxes, micros| {
            link.start(&agent, &Start { is_process, text: text.0, exit_mailbox, mailboxes, nanos: nanos(micros) }).map(List)
        },
        "stop" => move |thread, last_word: String, api: String| link.stop(&agent, thread, &last_word, &api),
        "openPair" => move || link.open_pair(&agent),
        "setOwned" => move |mailbox, is_owned| link.set_owned(&agent, mailbox, is_owned),
        "close" => move |mailbox| link.close(&agent, mailbox),
        "send" => move |to, text: Text, api: String| link.send(&agent, to, &text.0, &api),
        "collect" => move |mailbox| {
            link.collect(&agent, mailbox).map(|letters| letters.iter().map(Letter::for_library).collect::<Vec<_>>())
        },
        "sleep" => move |mailbox, micros: f64, api: String| {
            let slept = link.sleep(&agent, mailbox, micros.is_finite().then(|| nanos(micros)), &api);
            slept.map(|nanos| nanos as f64 / 1000.0)
        },
        "meet" => move || link.meet(&agent),
        "catchUp" => move || link.catch_up(&agent),
        "holdUp" => move |api: String| link.hold_up(&agent, &api),
        "post" => move |topic: String, notice: Text| link.post(&agent, &topic, notice.0),
        "read" => move |topic: String, seen| link.read(&agent, &topic, seen),
        "share" => move |bytes: TypedArray<'js, u8>| link.share(&agent, &bytes),
        "adopt" => move |buffer, bytes: TypedArray<'js, u8>| link.adopt(&agent, buffer, &bytes),
        "beforeAtomic" => move |buffer, offset| link.before_atomic(&agent, buffer, offset),
        "afterAtomic" => move |buffer, offset: usize, length: usize| link.after_atomic(&agent, buffer, offset..offset + length),
        "enlist" => move |buffer, offset, mailbox| link.enlist(&agent, buffer, offset, mailbox),
        "delist" => move |mailbox| link.delist(&agent, mailbox),
        "notify" => move |buffer, offset, count| link.notify(&agent, buffer, offset, count),
        "noteDelivery" => move |callback, from, sent: f64| link.note_delivery(&agent, callback, from, sent as u64),
    });
    super::natives!(exports, link, {
        "beginRelay" => move |thread, at: f64, site| link.relay(thread, at as u64, site),
        "endRelay" => move || link.relayed.set(None),
    });
    super::natives!(exports, agent, {
        "now" => move || trace_time(agent.now()) as f64,
        "poolBusyFor" => move |micros| _ = agent.apply(Op::PoolBusyUntil(agent.now() + nanos(micros)), ""),
        "noteSkippedWait" => move || agent.statement().map(|site| agent.world.note(Note::BusyWaitSkipped { site })),
    });
    Ok(())
}

fn nanos(micros: f64) -> Nanos {
    (micros * 1000.0) as Nanos
}
