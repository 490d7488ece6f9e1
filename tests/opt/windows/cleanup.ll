; opt: --passes cleanup
target triple = "x86_64-pc-windows-msvc"
@int = external global ptr
declare void @work(i32)
declare i32 @__CxxFrameHandler3(...)

; The empty cleanup hands its phi on. Of the handlers, one cannot be entered and one comes too late.
define void @needless() personality ptr @__CxxFrameHandler3 {
entry:
  invoke void @work(i32 0) to label %second unwind label %empty
second:
  invoke void @work(i32 0) to label %done unwind label %empty
empty:
  %step = phi i32 [ 1, %entry ], [ 2, %second ]
  %pad = cleanuppad within none []
  cleanupret from %pad unwind label %dispatch
dispatch:
  %switch = catchswitch within none [label %undefined, label %any, label %late] unwind label %last
undefined:
  %a = catchpad within %switch [ptr @int, i32 0, ptr null]
  unreachable
any:
  %b = catchpad within %switch [ptr null, i32 64, ptr null]
  invoke void @work(i32 %step) [ "funclet"(token %b) ] to label %caught unwind label %last
caught:
  catchret from %b to label %done
late:
  %c = catchpad within %switch [ptr @int, i32 0, ptr null]
  catchret from %c to label %done
last:
  %nothing = cleanuppad within none []
  cleanupret from %nothing unwind to caller
done:
  ret void
}

define void @consecutive() personality ptr @__CxxFrameHandler3 {
entry:
  invoke void @work(i32 0) to label %done unwind label %first
first:
  %a = cleanuppad within none []
  call void @work(i32 1) [ "funclet"(token %a) ]
  cleanupret from %a unwind label %second
second:
  %b = cleanuppad within none []
  call void @work(i32 2) [ "funclet"(token %b) ]
  cleanupret from %b unwind to caller
done:
  ret void
}
