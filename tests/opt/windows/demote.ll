; opt: --passes funclet-demote
; The phi of a `catchswitch` is stored before each `invoke`, and read by the pads that it leads to.
target triple = "x86_64-pc-windows-msvc"
declare void @work(i32)
declare i32 @__CxxFrameHandler3(...)

define void @f() personality ptr @__CxxFrameHandler3 {
entry:
  invoke void @work(i32 0) to label %second unwind label %dispatch
second:
  invoke void @work(i32 0) to label %done unwind label %dispatch
dispatch:
  %step = phi i32 [ 1, %entry ], [ 2, %second ]
  %switch = catchswitch within none [label %handler] unwind label %cleanup
handler:
  %catch = catchpad within %switch [ptr null, i32 64, ptr null]
  invoke void @work(i32 %step) [ "funclet"(token %catch) ] to label %caught unwind label %cleanup
caught:
  catchret from %catch to label %done
cleanup:
  %last = phi i32 [ %step, %dispatch ], [ 3, %handler ]
  %pad = cleanuppad within none []
  call void @work(i32 %last) [ "funclet"(token %pad) ]
  cleanupret from %pad unwind to caller
done:
  ret void
}

; A phi with two entries for one block gets one load for both.
define i32 @twice(i32 %n) personality ptr @__CxxFrameHandler3 {
entry:
  invoke void @work() to label %second unwind label %dispatch
second:
  invoke void @work() to label %done unwind label %dispatch
dispatch:
  %which = phi i32 [ 1, %entry ], [ 2, %second ]
  %switch = catchswitch within none [label %handler] unwind to caller
handler:
  %catch = catchpad within %switch [ptr null, i32 64, ptr null]
  catchret from %catch to label %choose
choose:
  switch i32 %n, label %done [ i32 1, label %done ]
done:
  %result = phi i32 [ 0, %second ], [ %which, %choose ], [ %which, %choose ]
  ret i32 %result
}
