; targets: i686-windows
; run: llvm-readobj-22 --symbols input.o | grep -E 'Name:|Selection|Search' | tr -s ' \n' ' '
; sees: Selection: Any (0x2) Name: _any
; sees: Selection: ExactMatch (0x4) Name: _exact
; sees: Selection: Largest (0x6) Name: _largest
; sees: Selection: NoDuplicates (0x1) Name: _alone
; sees: Selection: SameSize (0x3) Name: _same
; sees: Name: .data Selection: Associative (0x5)
; sees: Name: _optional Search: Alias
; run: llvm-nm-22 input.o
; sees: T @fast@12
; sees: U __imp__imported@4
; run: llvm-readobj-22 --coff-directives input.o
; sees: /DEFAULTLIB:other.lib /EXPORT:"_shared",DATA /EXPORT:"@fast@12"
$any = comdat any
$exact = comdat exactmatch
$largest = comdat largest
$alone = comdat nodeduplicate
$same = comdat samesize
@any = constant i32 1, comdat
@exact = constant i32 2, comdat
@largest = constant i32 3, comdat
@alone = constant i32 4, comdat
@same = constant i32 5, comdat
@follower = global i32 6, comdat($same)
@shared = dllexport global i32 7
declare extern_weak void @optional()
declare dllimport x86_stdcallcc void @imported(i32)

define dllexport x86_fastcallcc ptr @fast(i32 inreg %a, double %b) {
  call x86_stdcallcc void @imported(i32 %a)
  ret ptr @optional
}

!llvm.linker.options = !{!0}
!0 = !{!"/DEFAULTLIB:other.lib"}
