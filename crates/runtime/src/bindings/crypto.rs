//! Hashes, HMACs, derived keys and random bytes.

use std::{
    cell::RefCell,
    collections::{HashSet, VecDeque},
    rc::Rc,
};

use hmac::{
    Mac, SimpleHmac,
    digest::{Digest, core_api::BlockSizeUser},
};
use rquickjs::{Exception, Object};

use super::natives;
use crate::{agent::Agent, engine::Bytes};

/// What computing costs, in statements: one round of PBKDF2 for one block of the key, and one step of scrypt.
const WORK_PER_ROUND: u64 = 4;
const WORK_PER_SCRYPT_STEP: u64 = 4;
const HASHED_BYTES_PER_WORK: u64 = 32;
/// The page runs a program again on each keystroke and for each order, so this many keys outlive a run.
const CACHED_KEYS: usize = 64;
const LONGEST_CACHED_KEY: usize = 4096;

/// A digest of everything that a key depends on.
type Recipe = [u8; 32];

thread_local! {
    static KEYS: RefCell<VecDeque<(Recipe, Vec<u8>)>> = const { RefCell::new(VecDeque::new()) };
}

/// Evaluates `$body` with `$hash` as the type of the algorithm that `js/node/crypto/algorithms.js` calls `$name`.
macro_rules! with_hash {
    ($name:expr, $hash:ident => $body:expr) => {
        with_hash!($name, $hash, $body; "md5" md5::Md5, "sha1" sha1::Sha1, "sha224" sha2::Sha224,
            "sha256" sha2::Sha256, "sha384" sha2::Sha384, "sha512" sha2::Sha512)
    };
    ($name:expr, $hash:ident, $body:expr; $($text:literal $type:ty),*) => {
        match $name {
            $($text => {
                type $hash = $type;
                $body
            })*
            other => unreachable!("the library names only modelled algorithms, not {other}"),
        }
    };
}

pub fn install<'js>(exports: &Object<'js>, agent: &Rc<Agent>) -> rquickjs::Result<()> {
    let keys = Rc::new(Keys { agent: agent.clone(), paid: RefCell::default() });
    natives!(exports, keys, {
        "pbkdf2" => move |name: String, password: Bytes, salt: Bytes, rounds: u32, length: usize| {
            let blocks = length.div_ceil(with_hash!(&*name, H => H::output_size())) as u64;
            let work = (blocks * u64::from(rounds)).saturating_mul(WORK_PER_ROUND);
            keys.derive(&[name.as_bytes(), &password.0, &salt.0, &rounds.to_le_bytes()], length, work, |key| {
                with_hash!(&*name, H => pbkdf2::pbkdf2_hmac::<H>(&password.0, &salt.0, rounds, key));
            })
        },
        "scrypt" => move |ctx, password: Bytes, salt: Bytes, cost_bits: u8, block_size: u32, lanes: u32, length| {
            let params = scrypt::Params::new(cost_bits, block_size, lanes, scrypt::Params::RECOMMENDED_LEN)
                .map_err(|_| Exception::throw_range(&ctx, "Invalid scrypt params"))?;
            let work = (u64::from(block_size) * u64::from(lanes) * WORK_PER_SCRYPT_STEP).saturating_mul(1 << cost_bits);
            keys.agent.check_native_memory((128 * u64::from(block_size)).saturating_mul(1 << cost_bits))?;
            let costs = [cost_bits.into(), block_size, lanes].map(u32::to_le_bytes).concat();
            // The only failure is an empty key, which needs no computing.
            keys.derive(&[b"scrypt", &password.0, &salt.0, &costs], length, work, |key| {
                _ = scrypt::scrypt(&password.0, &salt.0, &params, key);
            })
        },
    });
    natives!(exports, agent, {
        "digest" => move |name: String, key: Option<Bytes>, parts: Vec<Bytes>| {
            let work = parts.iter().map(|part| part.0.len() as u64 / HASHED_BYTES_PER_WORK).sum();
            agent.charge_work(work).map(|()| with_hash!(&*name, H => digest::<H>(key, &parts)))
        },
        "randomBytes" => move |length: usize| Bytes(agent.random_bytes(length)),
    });
    Ok(())
}

fn digest<H: Digest + BlockSizeUser>(key: Option<Bytes>, parts: &[Bytes]) -> Bytes {
    Bytes(match key {
        None => parts.iter().fold(H::new(), |hash, part| hash.chain_update(&part.0)).finalize().to_vec(),
        Some(key) => {
            let mac = SimpleHmac::<H>::new_from_slice(&key.0).expect("HMAC takes a key of any length");
            parts.iter().fold(mac, |mac, part| mac.chain_update(&part.0)).finalize().into_bytes().to_vec()
        }
    })
}

struct Keys {
    agent: Rc<Agent>,
    /// The keys that this run has computed. A run is charged the same whatever earlier runs left in the cache.
    paid: RefCell<HashSet<Recipe>>,
}

impl Keys {
    fn derive(
        &self,
        inputs: &[&[u8]],
        length: usize,
        work: u64,
        compute: impl FnOnce(&mut [u8]),
    ) -> rquickjs::Result<Bytes> {
        let start = sha2::Sha256::new_with_prefix(length.to_le_bytes());
        let hash =
            inputs.iter().fold(start, |hash, input| hash.chain_update(input.len().to_le_bytes()).chain_update(input));
        let recipe: Recipe = hash.finalize().into();
        let cacheable = length <= LONGEST_CACHED_KEY;
        let is_repeat = !self.paid.borrow_mut().insert(recipe) && cacheable && self.paid.borrow().len() <= CACHED_KEYS;
        self.agent.charge_work(if is_repeat { 0 } else { work.saturating_add(length as u64) })?;
        KEYS.with_borrow_mut(|keys| {
            let cached = keys.iter().position(|(other, _)| *other == recipe).and_then(|index| keys.remove(index));
            let key = cached.map(|(_, key)| key).unwrap_or_else(|| {
                let mut key = vec![0; length];
                compute(&mut key);
                key
            });
            if cacheable {
                keys.push_front((recipe, key.clone()));
                keys.truncate(CACHED_KEYS);
            }
            Ok(Bytes(key))
        })
    }
}
