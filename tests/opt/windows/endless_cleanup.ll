; A cleanup that never ends keeps the search going, and a pad inside it does not unwind elsewhere.
; opt: --passes cleanup
target triple = "x86_64-pc-windows-msvc"
declare void @g()
declare void @exit(i32) noreturn nounwind
declare i32 @__CxxFrameHandler3(...)
define void @f() personality ptr @__CxxFrameHandler3 {
entry:
  invoke void @g() to label %done unwind label %outer
outer:
  %o = cleanuppad within none []
  invoke void @g() ["funclet"(token %o)] to label %stop unwind label %inner
stop:
  call void @exit(i32 0) ["funclet"(token %o)]
  unreachable
never:
  cleanupret from %o unwind label %dispatch
inner:
  %i = cleanuppad within %o []
  call void @g() nounwind ["funclet"(token %i)]
  cleanupret from %i unwind label %dispatch
dispatch:
  %s = catchswitch within none [label %h] unwind to caller
h:
  %p = catchpad within %s [ptr null, i32 64, ptr null]
  catchret from %p to label %done
done:
  ret void
}
