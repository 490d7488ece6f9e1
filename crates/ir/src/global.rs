//! Functions, variables, aliases and ifuncs, as a module declares them.

use cranelift_entity::entity_impl;

use crate::*;

keywords! {
    #[derive(Default)]
    pub enum Linkage {
        #[default]
        External = "external",
        Private = "private",
        Internal = "internal",
        AvailableExternally = "available_externally",
        LinkOnce = "linkonce",
        LinkOnceOdr = "linkonce_odr",
        Weak = "weak",
        WeakOdr = "weak_odr",
        Common = "common",
        Appending = "appending",
        ExternWeak = "extern_weak",
    }
}

impl Linkage {
    /// No other module can name the global.
    pub fn is_local(self) -> bool {
        matches!(self, Linkage::Private | Linkage::Internal)
    }

    /// The definition may be dropped if this module does not use it.
    pub fn is_discardable(self) -> bool {
        self.is_local() || matches!(self, Linkage::AvailableExternally | Linkage::LinkOnce | Linkage::LinkOnceOdr)
    }

    /// The linker may choose a definition that does something else.
    pub fn is_interposable(self) -> bool {
        matches!(self, Linkage::LinkOnce | Linkage::Weak | Linkage::Common | Linkage::ExternWeak)
    }

    /// The definition here is the very one that runs. An equivalent one, optimized differently, may have effects that
    /// were optimized out of this.
    pub fn is_exact(self) -> bool {
        self.is_local() || self == Linkage::External
    }
}

keywords! {
    #[derive(Default)]
    pub enum Visibility {
        #[default]
        Default = "default",
        Hidden = "hidden",
        Protected = "protected",
    }
}

keywords! {
    pub enum DllStorage {
        Import = "dllimport",
        Export = "dllexport",
    }
}

keywords! {
    pub enum UnnamedAddr {
        Local = "local_unnamed_addr",
        Global = "unnamed_addr",
    }
}

keywords! {
    pub enum TlsModel {
        /// Written as a bare `thread_local`.
        GeneralDynamic = "generaldynamic",
        LocalDynamic = "localdynamic",
        InitialExec = "initialexec",
        LocalExec = "localexec",
    }
}

keywords! {
    pub enum Selection {
        Any = "any",
        ExactMatch = "exactmatch",
        Largest = "largest",
        NoDeduplicate = "nodeduplicate",
        SameSize = "samesize",
    }
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Comdat(u32);
entity_impl!(Comdat, "comdat");

#[derive(Clone, Debug)]
pub struct ComdatData {
    pub name: Name,
    pub selection: Selection,
}

#[derive(Clone, Debug)]
pub struct GlobalData {
    pub name: Identifier,
    pub kind: GlobalKind,
    pub place: Place,
    pub linkage: Linkage,
    pub visibility: Visibility,
    pub dll_storage: Option<DllStorage>,
    /// As it was written. See [`is_dso_local`](Self::is_dso_local).
    pub dso_local: bool,
    pub unnamed_addr: Option<UnnamedAddr>,
    pub thread_local: Option<TlsModel>,
    pub address_space: u32,
    pub align: Option<Align>,
    pub section: Option<Name>,
    pub partition: Option<Name>,
    pub comdat: Option<Comdat>,
    pub attachments: Attachments,
}

#[derive(Clone, Debug)]
pub enum GlobalKind {
    Function(FunctionHeader),
    Variable(Variable),
    Alias {
        ty: Type,
        target: Value,
    },
    IFunc {
        ty: Type,
        resolver: Value,
    },
    /// The optimizer dropped it, and no code or initializer refers to it.
    Removed,
}

#[derive(Clone, Debug)]
pub struct FunctionHeader {
    pub signature: Signature,
    /// Whether there is a body.
    pub defined: bool,
    pub gc: Option<Name>,
    pub prefix: Option<Value>,
    pub prologue: Option<Value>,
}

#[derive(Clone, Debug)]
pub struct Variable {
    pub ty: Type,
    pub constant: bool,
    pub initializer: Option<Value>,
    pub externally_initialized: bool,
    pub attrs: Attrs,
    /// Clauses that only tools read, as they were written: `code_model "large"`, `no_sanitize_address` and so on.
    pub clauses: Vec<Name>,
}

impl GlobalData {
    /// An external global with no other properties.
    pub fn new(name: Identifier, kind: GlobalKind) -> GlobalData {
        GlobalData {
            name,
            kind,
            place: Place::NOWHERE,
            linkage: Linkage::External,
            visibility: Visibility::Default,
            dll_storage: None,
            dso_local: false,
            unnamed_addr: None,
            thread_local: None,
            address_space: 0,
            align: None,
            section: None,
            partition: None,
            comdat: None,
            attachments: Attachments::NONE,
        }
    }

    #[inline]
    pub fn function(&self) -> Option<&FunctionHeader> {
        if let GlobalKind::Function(header) = &self.kind { Some(header) } else { None }
    }

    #[inline]
    pub fn variable(&self) -> Option<&Variable> {
        if let GlobalKind::Variable(variable) = &self.kind { Some(variable) } else { None }
    }

    /// Whether the module gives a body, an initializer or a target, even one that is `available_externally`.
    pub fn is_defined(&self) -> bool {
        match &self.kind {
            GlobalKind::Function(header) => header.defined,
            GlobalKind::Variable(variable) => variable.initializer.is_some(),
            GlobalKind::Alias { .. } | GlobalKind::IFunc { .. } => true,
            GlobalKind::Removed => false,
        }
    }

    /// Whether the symbol resolves within the executable or library that this module is linked into.
    pub fn is_dso_local(&self) -> bool {
        let hidden = self.visibility != Visibility::Default && self.linkage != Linkage::ExternWeak;
        self.dso_local || hidden || self.linkage.is_local()
    }

    /// The constants that the declaration mentions. A body mentions more.
    pub fn constants(&self) -> impl Iterator<Item = Value> {
        let values = match &self.kind {
            GlobalKind::Function(header) => [header.prefix, header.prologue],
            GlobalKind::Variable(variable) => [variable.initializer, None],
            GlobalKind::Alias { target: value, .. } | GlobalKind::IFunc { resolver: value, .. } => [Some(*value), None],
            GlobalKind::Removed => [None, None],
        };
        values.into_iter().flatten()
    }
}
