//! A module: its globals, and the tables that its functions share.

use std::borrow::Cow;
use std::ops::{Index, IndexMut};
use std::sync::OnceLock;

use rustc_hash::FxHashMap;

use crate::intern::Interner;
use crate::motion::ObjectTypes;
use crate::*;

/// Index it with the id of anything that it holds.
pub struct Module {
    pub target: Target,
    /// The triple, data layout and file name as they were written.
    pub triple: Option<String>,
    pub data_layout: Option<String>,
    pub source_filename: Option<Name>,
    /// The lines of `module asm`.
    pub assembly: Vec<(Name, Place)>,
    pub types: Types,
    /// The identified structures, in the order of the source.
    pub named_types: Vec<Type>,
    pub comdats: PrimaryMap<Comdat, ComdatData>,
    pub nodes: Nodes,
    pub named_metadata: Vec<NamedMetadata>,
    globals: PrimaryMap<Global, GlobalData>,
    globals_by_name: FxHashMap<Name, Global>,
    /// By global: whether its name begins with `llvm.`. Each call asks, and the name itself is seldom in the cache.
    reserved: Vec<bool>,
    pub(crate) constants: Interner<Constant>,
    names: Interner<Box<[u8]>>,
    attr_sets: Interner<AttrSet>,
    signatures: Interner<SignatureData>,
    attachments: Interner<Box<[Attachment]>>,
    sync_scopes: Interner<Box<[u8]>>,
    object_types: OnceLock<ObjectTypes>,
}

#[derive(Clone, Debug)]
pub struct NamedMetadata {
    pub name: Name,
    pub nodes: Vec<NodeId>,
    pub place: Place,
}

/// A module with the bodies of all its functions.
pub struct Program {
    pub module: Module,
    /// In the order of their [`Function::id`]s.
    pub functions: Vec<Function>,
}

impl Module {
    /// An empty module with the target's own data layout.
    pub fn new(target: Target) -> Module {
        Module::with_layout(target, DataLayout::parse(target.data_layout()).expect("a target's layout is well formed"))
    }

    pub fn with_layout(target: Target, layout: DataLayout) -> Module {
        let module = Module {
            target,
            triple: None,
            data_layout: None,
            source_filename: None,
            assembly: Vec::new(),
            types: Types::new(layout),
            named_types: Vec::new(),
            comdats: PrimaryMap::new(),
            nodes: Nodes::default(),
            named_metadata: Vec::new(),
            globals: PrimaryMap::new(),
            globals_by_name: FxHashMap::default(),
            reserved: Vec::new(),
            constants: Interner::default(),
            names: Interner::default(),
            attr_sets: Interner::default(),
            signatures: Interner::default(),
            attachments: Interner::default(),
            sync_scopes: Interner::default(),
            object_types: OnceLock::new(),
        };
        // The first entries of these tables have constants for ids.
        module.constant(Type::PTR, ConstantKind::Zero);
        module.attrs(&AttrSet::default());
        module.signature(&SignatureData::new(Type::VOID));
        module.attachments(&[]);
        module.sync_scope(b"");
        module.sync_scope(b"singlethread");
        module
    }

    /// Makes all that has been interned so far quicker to look up. No id changes.
    pub fn settle(&mut self) {
        self.types.entries.settle();
        self.constants.settle();
        self.names.settle();
        self.attr_sets.settle();
        self.signatures.settle();
        self.attachments.settle();
    }

    /// Adds a global whose name is new. Its name must not change afterwards.
    pub fn add_global(&mut self, data: GlobalData) -> Global {
        if let Identifier::Named(name) = data.name {
            self.globals_by_name.insert(name, self.globals.next_key());
        }
        self.reserved.push(matches!(data.name, Identifier::Named(name) if self[name].starts_with(b"llvm.")));
        self.globals.push(data)
    }

    /// Makes room for so many more globals.
    pub fn reserve_globals(&mut self, count: usize) {
        self.globals.reserve(count);
        self.globals_by_name.reserve(count);
    }

    pub fn find_global(&self, name: Name) -> Option<Global> {
        self.globals_by_name.get(&name).copied().filter(|&global| !matches!(self[global].kind, GlobalKind::Removed))
    }

    /// The globals that have not been removed.
    pub fn globals(&self) -> impl Iterator<Item = (Global, &GlobalData)> {
        self.globals.iter().filter(|(_, data)| !matches!(data.kind, GlobalKind::Removed))
    }

    /// One more than the greatest id of a global.
    pub fn global_count(&self) -> usize {
        self.globals.len()
    }

    /// A global's name; empty if it has only a number.
    #[inline]
    pub fn global_name(&self, global: Global) -> &[u8] {
        match self[global].name {
            Identifier::Named(name) => &self[name],
            Identifier::Numbered(_) => b"",
        }
    }

    /// A name for a message, without its sigil.
    pub fn display_name(&self, name: Identifier) -> Cow<'_, str> {
        match name {
            Identifier::Named(name) => String::from_utf8_lossy(&self[name]),
            Identifier::Numbered(number) => number.to_string().into(),
        }
    }

    /// The name of the function that a callee operand stands for.
    pub fn callee_name(&self, callee: Value) -> Option<&[u8]> {
        match (callee.global(), self.constant_kind(callee)) {
            (Some(global), _) => Some(self.global_name(global)),
            (_, Some(ConstantKind::Symbol(name))) => Some(&self[*name]),
            _ => None,
        }
    }

    /// Whether a callee operand has the name of an intrinsic.
    #[inline]
    pub fn is_intrinsic(&self, callee: Value) -> bool {
        match callee.global() {
            Some(global) => self.reserved[global.index()],
            None => self.callee_name(callee).is_some_and(|name| name.starts_with(b"llvm.")),
        }
    }

    /// The signature that a function is declared with.
    #[inline]
    pub fn signature_of(&self, function: Global) -> &SignatureData {
        &self[self[function].function().expect("a function").signature]
    }

    /// The function attributes that a function is declared with.
    #[inline]
    pub fn function_attrs(&self, function: Global) -> &AttrSet {
        &self[self.signature_of(function).function]
    }

    pub fn name(&self, bytes: &[u8]) -> Name {
        Name(self.names.intern_with(bytes, || bytes.into()))
    }

    pub fn attrs(&self, set: &AttrSet) -> Attrs {
        Attrs(self.attr_sets.intern(set))
    }

    pub fn signature(&self, data: &SignatureData) -> Signature {
        Signature(self.signatures.intern(data))
    }

    pub fn attachments(&self, list: &[Attachment]) -> Attachments {
        let id = self.attachments.intern_with(list, || list.into());
        Attachments(list.iter().fold(id, |id, entry| match entry.0 {
            AttachmentKind::Known(fact) => id | Attachments::group(fact),
            AttachmentKind::Other(_) => id,
        }))
    }

    /// `None` once the module has more scopes than an [`Access`] can tell apart.
    pub fn sync_scope(&self, name: &[u8]) -> Option<SyncScope> {
        self.sync_scopes.intern_with(name, || name.into()).try_into().ok().map(SyncScope)
    }

    /// The value of a `"key"="value"` attribute.
    pub fn string_attr(&self, attrs: Attrs, key: &str) -> Option<&[u8]> {
        self.find_pair(&self[attrs].strings, key)
    }

    /// The text in the parentheses of one of [`AttrSet::others`].
    pub fn other_attr(&self, attrs: Attrs, keyword: &str) -> Option<&[u8]> {
        self.find_pair(&self[attrs].others, keyword)
    }

    fn find_pair(&self, pairs: &[(Name, Name)], key: &str) -> Option<&[u8]> {
        pairs.iter().find(|pair| self[pair.0] == *key.as_bytes()).map(|pair| &self[pair.1])
    }

    #[inline]
    pub fn fact(&self, attachments: Attachments, fact: Fact) -> Option<NodeId> {
        if attachments.0 & Attachments::group(fact) == 0 {
            return None;
        }
        self[attachments].iter().find(|entry| entry.0 == AttachmentKind::Known(fact)).map(|entry| entry.1)
    }

    /// The attachments that `keep` accepts.
    pub fn filter_attachments(&self, attachments: Attachments, keep: impl Fn(&Attachment) -> bool) -> Attachments {
        if attachments == Attachments::NONE || self[attachments].iter().all(&keep) {
            return attachments;
        }
        self.attachments(&self[attachments].iter().copied().filter(keep).collect::<smallvec::SmallVec<[_; 4]>>())
    }

    /// An operand of a tuple, if it is an integer of at most 64 bits.
    pub fn node_int(&self, node: NodeId, index: usize) -> Option<u64> {
        self.as_int(self[node].operands().get(index)?.value()?)
    }

    /// A field of a specialized node.
    pub fn node_field(&self, node: NodeId, label: &str) -> Option<&Field> {
        let Contents::Specialized { fields, .. } = &self[node].contents else { return None };
        fields.iter().find(|field| self[field.0] == *label.as_bytes()).map(|field| &field.1)
    }

    pub fn find_named_metadata(&self, name: &str) -> Option<&NamedMetadata> {
        self.named_metadata.iter().find(|named| self[named.name] == *name.as_bytes())
    }

    /// The table of typed objects, once the module is whole. The verifier refuses a malformed one.
    pub fn object_types(&self) -> &ObjectTypes {
        self.object_types.get_or_init(|| ObjectTypes::read(self).unwrap_or_default())
    }

    /// The value of an entry in `!llvm.module.flags`.
    pub fn flag(&self, key: &str) -> Option<Metadata> {
        self.find_named_metadata("llvm.module.flags")?.nodes.iter().find_map(|&node| match *self[node].operands() {
            [_, Metadata::String(name), value] if self[name] == *key.as_bytes() => Some(value),
            _ => None,
        })
    }

    /// The value of a module flag that is a number.
    pub fn int_flag(&self, key: &str) -> Option<u64> {
        self.as_int(self.flag(key)?.value()?)
    }

    /// What each index of a well-typed `getelementptr` adds to its pointer.
    #[inline]
    pub fn gep_steps(&self, source: Type, indices: impl IntoIterator<Item = Value>) -> impl Iterator<Item = GepStep> {
        let mut outer: Option<Type> = None;
        indices.into_iter().map(move |index| {
            let known = match index.kind() {
                ValueKind::SmallInt(_, known) => Some(known),
                ValueKind::Inst(_) => None,
                _ => self.as_signed(index).or_else(|| self.as_signed(self.as_splat(index)?)),
            };
            if let Some((field, offset)) = outer.and_then(|ty| self.types.field(ty, known? as usize)) {
                outer = Some(field);
                return GepStep::Offset(offset as i64);
            }
            let inner = outer.map_or(source, |ty| self.types.member(ty, 0).expect("an index that fits its type"));
            outer = Some(inner);
            match known {
                Some(0) => GepStep::Offset(0),
                Some(known) => GepStep::Offset(known.wrapping_mul(self.types.size(inner) as i64)),
                None => GepStep::Scaled { index, stride: self.types.size(inner) },
            }
        })
    }

    /// The whole offset of a `getelementptr` whose indices are all known. It wraps at 64 bits.
    pub fn gep_offset(&self, source: Type, indices: &[Value]) -> Option<i64> {
        self.gep_steps(source, indices.iter().copied()).try_fold(0i64, |sum, step| match step {
            GepStep::Offset(offset) => Some(sum.wrapping_add(offset)),
            GepStep::Scaled { .. } => None,
        })
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum GepStep {
    Offset(i64),
    /// `index`, sign-extended or truncated to the pointer's width, times `stride`.
    Scaled {
        index: Value,
        stride: u64,
    },
}

macro_rules! tables {
    ($($id:ty => $output:ty, |$module:ident, $key:ident| $lookup:expr;)*) => {$(
        impl Index<$id> for Module {
            type Output = $output;

            #[inline]
            fn index(&self, $key: $id) -> &$output {
                let $module = self;
                $lookup
            }
        }
    )*};
}

tables! {
    Global => GlobalData, |m, id| &m.globals[id];
    ConstantId => Constant, |m, id| m.constants.get(id.0);
    Name => [u8], |m, id| m.names.get(id.0);
    Attrs => AttrSet, |m, id| m.attr_sets.get(id.0);
    Signature => SignatureData, |m, id| m.signatures.get(id.0);
    Attachments => [Attachment], |m, id| m.attachments.get(id.index() as u32);
    SyncScope => [u8], |m, id| m.sync_scopes.get(id.0.into());
    NodeId => Node, |m, id| m.nodes.get(id).expect("the reader defines every node");
}

impl IndexMut<Global> for Module {
    fn index_mut(&mut self, global: Global) -> &mut GlobalData {
        &mut self.globals[global]
    }
}
