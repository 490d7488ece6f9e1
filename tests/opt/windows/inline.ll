; opt: --passes inline,cleanup --remarks
; A callee with funclets goes into a handler, at an `invoke`. It cannot go into a cleanup, where a plain one can.
target triple = "x86_64-pc-windows-msvc"
declare void @work(i32)
declare i32 @__CxxFrameHandler3(...)

define internal void @plain() alwaysinline {
  call void @work(i32 1)
  ret void
}

define internal void @catching() alwaysinline personality ptr @__CxxFrameHandler3 {
entry:
  call void @work(i32 2)
  invoke void @work(i32 3) to label %done unwind label %cleanup
cleanup:
  %pad = cleanuppad within none []
  call void @work(i32 4) [ "funclet"(token %pad) ]
  cleanupret from %pad unwind label %dispatch
dispatch:
  %switch = catchswitch within none [label %handler] unwind to caller
handler:
  %catch = catchpad within %switch [ptr null, i32 64, ptr null]
  call void @work(i32 5) [ "funclet"(token %catch) ]
  catchret from %catch to label %done
done:
  ret void
}

define void @caller() personality ptr @__CxxFrameHandler3 {
entry:
  invoke void @work(i32 6) to label %done unwind label %dispatch
dispatch:
  %switch = catchswitch within none [label %handler] unwind label %cleanup
handler:
  %catch = catchpad within %switch [ptr null, i32 64, ptr null]
  invoke void @catching() [ "funclet"(token %catch) ] to label %caught unwind label %cleanup
caught:
  catchret from %catch to label %done
cleanup:
  %from = phi i32 [ 7, %dispatch ], [ 8, %handler ]
  %pad = cleanuppad within none []
  call void @plain() [ "funclet"(token %pad) ]
  call void @catching() [ "funclet"(token %pad) ]
  call void @work(i32 %from) [ "funclet"(token %pad) ]
  cleanupret from %pad unwind to caller
done:
  ret void
}
