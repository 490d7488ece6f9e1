//! Landfall's runtime for garbage collection. Collections themselves happen at [safepoints](crate::machine).

use super::{Arguments, Reply, strings};
use crate::memory::Memory;
use crate::stop::Result;

pub(super) fn call(memory: &mut Memory, name: &str, arguments: Arguments) -> Result<Option<Reply>> {
    Ok(Some(match name {
        "landfall_gc_allocate" => {
            let layout = arguments.pointer(0)?;
            let layout = memory.without_limits(|memory| strings::read(memory, layout, u64::MAX))?;
            let mut parts = layout.splitn(2, |&letter| letter == b'*');
            let (once, repeated) = (parts.next().unwrap_or_default(), parts.next().unwrap_or_default());
            let letter =
                |index: usize| once.get(index).or_else(|| repeated.get((index - once.len()) % repeated.len().max(1)));
            Reply::pointer(memory.allocate_managed(arguments.word(1)?, |index| letter(index) == Some(&b'r'))?)
        }
        "landfall_gc_collect" => Reply::NOTHING,
        "landfall_gc_add_root" => {
            let root = arguments.pointer(0)?;
            if !memory.managed.roots.iter().any(|known| known.address == root.address) {
                memory.managed.roots.push(root);
            }
            Reply::NOTHING
        }
        _ if name.starts_with("landfall.gc.address") => {
            memory.expose(arguments.pointer(0)?.provenance);
            Reply::pointer(arguments.pointer(0)?)
        }
        _ => return Ok(None),
    }))
}
