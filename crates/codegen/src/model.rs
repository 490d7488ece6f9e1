//! How a module's code reaches its symbols, which its target and its PIC and PIE flags decide.
//!
//! Code for x86-64 is always independent of its position, since that costs next to nothing there.

use landfall_ir::*;
use landfall_x86::Mode;

#[derive(Clone, Copy)]
pub struct Model {
    pub mode: Mode,
    pub windows: bool,
    /// The code may be loaded at any address.
    pub pic: bool,
    /// The code may be part of a shared library.
    pub shared: bool,
}

impl Model {
    pub fn of(m: &Module) -> Model {
        let windows = m.target.os == Os::Windows;
        let is_set = |flag| m.int_flag(flag).is_some_and(|level| level != 0);
        let pic = !windows && is_set("PIC Level");
        let mode = if m.target.arch == Arch::X86_64 { Mode::X64 } else { Mode::I686 };
        Model { mode, windows, pic, shared: pic && !is_set("PIE Level") }
    }

    /// Whether addresses are computed from that of the GOT, which is then kept in a register.
    pub fn needs_pic_base(&self) -> bool {
        self.pic && self.mode == Mode::I686
    }

    /// Whether a global is at a distance from the code that the linker knows. The address of any other is loaded.
    #[inline]
    pub fn is_near(&self, global: &GlobalData) -> bool {
        if self.windows {
            global.dll_storage != Some(DllStorage::Import) && global.linkage != Linkage::ExternWeak
        } else if self.mode == Mode::I686 && !self.pic {
            true
        } else {
            let special = global.linkage == Linkage::ExternWeak || matches!(global.kind, GlobalKind::IFunc { .. });
            !special && self.is_local(global)
        }
    }

    fn is_local(&self, global: &GlobalData) -> bool {
        global.is_dso_local() || (!self.shared && is_emitted(global))
    }

    /// The fastest model that is right for a thread-local variable, or the one that it asks for if that is faster.
    pub fn tls_model(&self, global: &GlobalData) -> TlsModel {
        let possible = match (self.shared, self.is_local(global)) {
            (true, false) => TlsModel::GeneralDynamic,
            (true, true) => TlsModel::LocalDynamic,
            (false, false) => TlsModel::InitialExec,
            (false, true) => TlsModel::LocalExec,
        };
        global.thread_local.map_or(possible, |asked| asked.max(possible))
    }
}

/// Whether the object defines the global's symbol.
pub fn is_emitted(global: &GlobalData) -> bool {
    global.is_defined() && global.linkage != Linkage::AvailableExternally
}
