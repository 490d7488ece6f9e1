; `__CxxFrameHandler3`'s tables, word by word, for a `try` in a cleanup's scope and another in its handler.
; targets: i686-windows
; levels: -O0
; run: llvm-objcopy-22 --dump-section .xdata=table input.o && od -An -td4 -v table | tr -s ' \n' ' '
; Each try has its lowest and highest state, the highest of its handlers, and their number. The inner one comes first.
; sees: 3 3 4 1
; sees: 1 1 4 1
; The magic number 0x19930522 and five states; two tries; no addresses; and only calls throw.
; sees: 429065506 5
; sees: 2
; sees: 0 0 0 1
declare void @work()
declare i32 @__CxxFrameHandler3(...)

define void @f() personality ptr @__CxxFrameHandler3 {
  invoke void @work() to label %done unwind label %outer
outer:
  %first = catchswitch within none [label %handler] unwind label %cleanup
handler:
  %catch = catchpad within %first [ptr null, i32 64, ptr null]
  invoke void @work() [ "funclet"(token %catch) ] to label %caught unwind label %inner
inner:
  %second = catchswitch within %catch [label %nested] unwind label %cleanup
nested:
  %again = catchpad within %second [ptr null, i32 64, ptr null]
  catchret from %again to label %caught
caught:
  catchret from %catch to label %done
cleanup:
  %pad = cleanuppad within none []
  cleanupret from %pad unwind to caller
done:
  ret void
}
