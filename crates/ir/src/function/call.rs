//! A view of a call, which combines what its site and its callee's declaration say.

use super::*;

/// A `call`, an `invoke`, a `callbr`, or a call of an intrinsic.
#[derive(Clone, Copy)]
pub struct CallSite<'a> {
    m: &'a Module,
    f: &'a Function,
    inst: Inst,
    pub signature: &'a SignatureData,
    /// The function that is called, if it is known and has the type and convention that the call expects.
    pub target: Option<Global>,
    declared: Option<&'a SignatureData>,
}

impl Function {
    /// The last operand of a `call`, an `invoke` or a `callbr`.
    #[inline]
    pub fn callee(&self, call: Inst) -> Value {
        debug_assert!(self[call].op.is_call());
        self.arg(call, self[call].operand_count() - 1)
    }

    #[inline]
    pub fn call_site<'a>(&'a self, m: &'a Module, inst: Inst) -> CallSite<'a> {
        let signature = &m[self[inst].signature()];
        let callee = if self[inst].op.is_call() { self.callee(inst).global() } else { None };
        let declared = callee.and_then(|global| m[global].function()).map(|header| &m[header.signature]);
        let declared = declared.filter(|declared| declared.ty == signature.ty && declared.conv == signature.conv);
        CallSite { m, f: self, inst, signature, target: declared.and(callee), declared }
    }
}

impl<'a> CallSite<'a> {
    /// The number of arguments, which are the first operands.
    #[inline]
    pub fn arg_count(&self) -> usize {
        let data = &self.f[self.inst];
        data.operand_count() - self.signature.bundle_operand_count() - usize::from(data.op.is_call())
    }

    #[inline]
    pub fn args(&self) -> impl ExactSizeIterator<Item = Value> + Clone + use<'a> {
        self.f.args(self.inst).take(self.arg_count())
    }

    /// Each bundle's tag, and the positions of its operands.
    pub fn bundles(&self) -> impl Iterator<Item = (Name, Range<usize>)> + use<'a> {
        let mut end = self.arg_count();
        self.signature.bundles.iter().map(move |&(tag, count)| {
            end += count as usize;
            (tag, end - count as usize..end)
        })
    }

    /// The positions of the operands of the bundle with this tag.
    pub fn bundle(&self, tag: &str) -> Option<Range<usize>> {
        self.bundles().find(|bundle| self.m[bundle.0] == *tag.as_bytes()).map(|bundle| bundle.1)
    }

    /// The pad that the call says it is in.
    pub fn funclet_pad(&self) -> Option<Inst> {
        self.f.arg(self.inst, self.bundle("funclet")?.start).inst()
    }

    #[inline]
    fn both(&self, part: impl Fn(&SignatureData) -> Attrs) -> [&'a AttrSet; 2] {
        [&self.m[part(self.signature)], &self.m[self.declared.map_or(Attrs::EMPTY, part)]]
    }

    /// The function attributes of the site, and of the declaration.
    #[inline]
    pub fn function_attrs(&self) -> [&'a AttrSet; 2] {
        self.both(|signature| signature.function)
    }

    #[inline]
    pub fn result_attrs(&self) -> [&'a AttrSet; 2] {
        self.both(|signature| signature.result)
    }

    #[inline]
    pub fn param_attrs(&self, index: usize) -> [&'a AttrSet; 2] {
        self.both(|signature| signature.param(index))
    }

    #[inline]
    pub fn has(&self, attr: Attr) -> bool {
        self.function_attrs().iter().any(|set| set.has(attr))
    }

    /// Whether its attributes forbid copying the call.
    pub fn is_unique(&self) -> bool {
        [Attr::Convergent, Attr::NoDuplicate, Attr::ReturnsTwice].into_iter().any(|attr| self.has(attr))
    }

    #[inline]
    pub fn result_has(&self, attr: Attr) -> bool {
        self.result_attrs().iter().any(|set| set.has(attr))
    }

    #[inline]
    pub fn param_has(&self, index: usize, attr: Attr) -> bool {
        self.param_attrs(index).iter().any(|set| set.has(attr))
    }

    /// The alignment that a pointer argument is said to have.
    pub fn param_align(&self, index: usize) -> Align {
        self.param_attrs(index).iter().filter_map(|set| set.align).max().unwrap_or(Align::ONE)
    }

    /// What the call may keep of a pointer argument.
    pub fn captures(&self, index: usize) -> Captures {
        use Intrinsic::*;
        if let Op::Intrinsic(intrinsic) = self.f[self.inst].op {
            return match intrinsic {
                MemCpy | MemCpyInline | MemMove | MemSet | MemSetInline | LifetimeStart | LifetimeEnd | Prefetch
                | InvariantStart | InvariantEnd | ObjectSize | IsConstant | MaskedLoad => Captures::NONE,
                _ => Captures::ALL,
            };
        }
        self.param_attrs(index).iter().fold(Captures::ALL, |known, set| {
            let stated = if set.has(Attr::ByVal) { Captures::NONE } else { set.captures.unwrap_or(Captures::ALL) };
            Captures { result: known.result & stated.result, elsewhere: known.elsewhere & stated.elsewhere }
        })
    }
}
