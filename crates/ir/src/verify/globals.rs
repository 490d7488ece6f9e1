//! Everything in a module but its bodies.

use super::values::{Values, is_intrinsic};
use super::{Memo, at, attributes, metadata};
use crate::*;

/// Checks all of a module but its bodies. The error is that of the first global that has one.
pub fn verify_module(m: &Module) -> Result<()> {
    let mut checker = Globals { m, values: Values::default(), signatures: Memo::default(), bases: Memo::default() };
    for (global, data) in m.globals() {
        checker.check(global).map_err(|error| at(data.place, error))?;
    }
    metadata::check_named(m)
}

struct Globals<'a> {
    m: &'a Module,
    values: Values,
    signatures: Memo<bool>,
    /// By alias: the function or variable that it stands for in the end.
    bases: Memo<Option<Global>>,
}

impl Globals<'_> {
    fn check(&mut self, global: Global) -> Result<()> {
        let (m, data) = (self.m, &self.m[global]);
        check_linkage(data)?;
        data.constants().try_for_each(|value| self.values.constant(m, value))?;
        match &data.kind {
            GlobalKind::Function(header) => self.check_function(global, header),
            GlobalKind::Variable(variable) => self.check_variable(global, variable),
            GlobalKind::Alias { target, .. } => {
                let matches = m.constant_type(*target) == Type::pointer(data.address_space);
                require!(matches, "an alias must stand for a pointer in its own address space");
                let base = self.base(global.into())?;
                require!(m[base].is_defined(), "an alias must stand for a definition");
                let emitted = |global: Global| m[global].linkage != Linkage::AvailableExternally;
                require!(emitted(base) || !emitted(global), "an alias cannot stand for what is `available_externally`");
                Ok(())
            }
            GlobalKind::IFunc { resolver, .. } => {
                let resolver = m[self.base(*resolver)?].function().filter(|header| header.defined);
                require!(resolver.is_some(), "the resolver of an ifunc must be a function that has a body");
                Ok(())
            }
            GlobalKind::Removed => Ok(()),
        }
    }

    /// The global that is left of a pointer once offsets, casts and aliases are stripped.
    fn base(&mut self, mut value: Value) -> Result<Global> {
        let m = self.m;
        let mut aliases = Vec::new();
        let base = loop {
            value = match (value.global(), m.constant_kind(value)) {
                (Some(global), _) => match (self.bases.get(global.as_u32()), &m[global].kind) {
                    (Some(base), _) => break base,
                    (None, GlobalKind::Alias { target, .. }) => {
                        require!(aliases.len() <= m.global_count(), "aliases cannot form a cycle");
                        aliases.push(global);
                        *target
                    }
                    (None, _) => break global,
                },
                (_, Some(ConstantKind::Expression(expression))) if !expression.operands.is_empty() => {
                    expression.operands[0]
                }
                _ => fail!(Place::NOWHERE, "an alias or an ifunc must refer to a global"),
            };
        };
        aliases.iter().for_each(|alias| self.bases.set(alias.as_u32(), Some(base)));
        Ok(base)
    }

    fn check_function(&mut self, global: Global, header: &FunctionHeader) -> Result<()> {
        let m = self.m;
        let linkage = m[global].linkage;
        require!(
            !matches!(linkage, Linkage::Common | Linkage::Appending),
            "a function cannot be `{}`",
            linkage.keyword()
        );
        let intrinsic = is_intrinsic(m, global);
        require!(!(intrinsic && header.defined), "an intrinsic cannot have a body");
        if intrinsic || self.signatures.get(header.signature.0) {
            return Ok(());
        }
        let signature = &m[header.signature];
        let ty = m.types.function_type(signature.ty);
        for &part in ty.params.iter().chain(Some(&ty.result).filter(|&&result| result != Type::VOID)) {
            let concrete = !matches!(part, Type::TOKEN | Type::METADATA);
            require!(concrete, "only an intrinsic may take or give a `token` or `metadata`");
            // Front ends declare functions whose types are incomplete, and take only their addresses.
            if header.defined {
                self.values.value_type(m, part)?;
            }
        }
        attributes::check(m, signature, ty.result, &ty.params, &mut self.values)?;
        let has_sret = signature.params.iter().any(|&attrs| m[attrs].has(Attr::SRet));
        require!(!has_sret || ty.result == Type::VOID, "a function with an `sret` parameter must return `void`");
        self.signatures.set(header.signature.0, header.defined);
        Ok(())
    }

    fn check_variable(&mut self, global: Global, variable: &Variable) -> Result<()> {
        let (m, data) = (self.m, &self.m[global]);
        let Some(initializer) = variable.initializer else {
            let storable = m.types.is_sized(variable.ty) || variable.ty.is_aggregate();
            require!(storable, "a variable cannot have the type `{}`", m.show(variable.ty));
            return Ok(());
        };
        self.values.memory_type(m, variable.ty, "a variable")?;
        let given = m.constant_type(initializer);
        require!(given == variable.ty, "this variable holds `{}`, not `{}`", m.show(variable.ty), m.show(given));
        let limit: u64 = if m.target.arch == Arch::I686 { 1 << 31 } else { 1 << 46 };
        require!(m.types.size(variable.ty) < limit, "a variable must be smaller than {limit} bytes on this target");
        match data.linkage {
            Linkage::Common => {
                let plain = m.is_zero(initializer) && !variable.constant && data.comdat.is_none();
                require!(plain, "a `common` variable must be zero, not constant, and in no comdat");
            }
            Linkage::Appending => require!(variable.ty.kind() == TypeKind::Array, "only an array can be `appending`"),
            _ => {}
        }
        check_special(m, global, variable)
    }
}

fn check_linkage(data: &GlobalData) -> Result<()> {
    let name = data.linkage.keyword();
    if data.is_defined() {
        require!(data.linkage != Linkage::ExternWeak, "a definition cannot be `extern_weak`");
    } else {
        require!(matches!(data.linkage, Linkage::External | Linkage::ExternWeak), "a declaration cannot be `{name}`");
        require!(data.comdat.is_none(), "a declaration cannot be in a comdat");
    }
    if matches!(data.kind, GlobalKind::Alias { .. } | GlobalKind::IFunc { .. }) {
        require!(!matches!(data.linkage, Linkage::Common | Linkage::Appending), "only a variable can be `{name}`");
    }
    if data.linkage.is_local() {
        require!(data.visibility == Visibility::Default, "what is `{name}` cannot be `{}`", data.visibility.keyword());
        require!(data.dll_storage.is_none(), "what is `{name}` cannot be imported or exported");
    }
    if data.dll_storage == Some(DllStorage::Import) {
        let elsewhere = !data.is_defined() || data.linkage == Linkage::AvailableExternally;
        require!(elsewhere, "a definition cannot be `dllimport`");
    }
    Ok(())
}

/// Checks the variables that tell the compiler something, and are not data.
fn check_special(m: &Module, global: Global, variable: &Variable) -> Result<()> {
    let element = m.types.member(variable.ty, 0).filter(|_| variable.ty.kind() == TypeKind::Array);
    let (valid, wanted) = match m.global_name(global) {
        b"llvm.global_ctors" | b"llvm.global_dtors" => {
            let is_entry = matches!(element.and_then(|ty| m.types.composite(ty)),
                Some(Composite::Struct { fields, .. }) if **fields == [Type::I32, Type::PTR, Type::PTR]);
            (is_entry, "`{ i32, ptr, ptr }`")
        }
        b"llvm.used" | b"llvm.compiler.used" => (element.is_some_and(Type::is_pointer), "pointers"),
        _ => return Ok(()),
    };
    let name = m.display_name(m[global].name);
    require!(valid && m[global].linkage == Linkage::Appending, "`@{name}` must be an `appending` array of {wanted}");
    Ok(())
}
