//! What the loader needs of a module, and its errors as places in that module.

use landfall_ir::*;
use landfall_loader::{Error, Host, Image};

/// Whether this process can load modules for a target.
pub fn can_load(target: Target) -> bool {
    landfall_loader::IS_SUPPORTED && target == Target { arch: Arch::X86_64, os: Os::Linux }
}

/// Makes a module compile as a shared library that binds to its own definitions. What it only declares may then be at
/// any distance, and it needs no room among the host's thread-local variables.
pub fn fit_for_loading(m: &mut Module) {
    for global in (0..m.global_count()).map(Global::new) {
        let data = &mut m[global];
        data.dso_local = data.is_defined() && data.linkage != Linkage::AvailableExternally;
        data.visibility = Visibility::Default;
        data.thread_local = data.thread_local.map(|_| TlsModel::GeneralDynamic);
    }
    // Of two flags with one name, the first counts.
    let flags = [("PIC Level", 2), ("PIE Level", 0)].map(|(key, level)| {
        let number = |value| Metadata::Value(m.int(Type::I32, value));
        let operands = [number(1), Metadata::String(m.name(key.as_bytes())), number(level)];
        m.nodes.add(Node { distinct: false, contents: Contents::Tuple(operands.into()) })
    });
    let name = m.name(b"llvm.module.flags");
    match m.named_metadata.iter_mut().find(|named| named.name == name) {
        Some(named) => _ = named.nodes.splice(..0, flags),
        None => m.named_metadata.push(NamedMetadata { name, nodes: flags.into(), place: Place::NOWHERE }),
    }
}

/// Loads the object of a module that was made [fit](fit_for_loading). None of its code runs yet.
pub fn load(m: &Module, object: &[u8], host: &Host) -> Result<Image> {
    Image::new(object, host).map_err(|error| {
        let culprit = if let Error::Undefined(name) = &error { m.find_global(m.name(name)) } else { None };
        Diagnostic::new(culprit.map_or(Place::NOWHERE, |global| m[global].place), error.to_string())
    })
}
