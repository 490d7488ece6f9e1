; The scopes of funclets.
target triple = "x86_64-pc-windows-msvc"
declare void @work()
declare i32 @__CxxFrameHandler3(...)

;--- missing_bundle
define void @f(i1 %c) personality ptr @__CxxFrameHandler3 {
  invoke void @work() to label %done unwind label %pad
pad:
  %p = cleanuppad within none [] ; note: begins here
  call void @work() ; error: needs a "funclet" bundle
  cleanupret from %p unwind to caller
done:
  ret void
}

;--- return
define void @f(i1 %c) personality ptr @__CxxFrameHandler3 {
  invoke void @work() to label %done unwind label %pad
pad:
  %p = cleanuppad within none [] ; note: begins here
  ret void ; error: cannot `ret`
done:
  ret void
}

;--- bundle_after_catchret
define void @f(i1 %c) personality ptr @__CxxFrameHandler3 {
  invoke void @work() to label %done unwind label %pad
pad:
  %s = catchswitch within none [label %h] unwind to caller
h:
  %p = catchpad within %s [ptr null, i32 64, ptr null] ; note: names this
  catchret from %p to label %after
after:
  call void @work() [ "funclet"(token %p) ] ; error: not in the funclet
  ret void
done:
  ret void
}

;--- two_destinations
define void @f(i1 %c) personality ptr @__CxxFrameHandler3 {
  invoke void @work() to label %done unwind label %pad
pad:
  %p = cleanuppad within none []
  br i1 %c, label %left, label %right
left:
  cleanupret from %p unwind to caller ; note: elsewhere
right:
  cleanupret from %p unwind label %other ; error: the same place
other:
  %q = cleanuppad within none []
  unreachable
done:
  ret void
}

;--- catch_leaves_its_switch
define void @f(i1 %c) personality ptr @__CxxFrameHandler3 {
  invoke void @work() to label %done unwind label %pad
pad:
  %s = catchswitch within none [label %h] unwind to caller ; note: elsewhere
h:
  %p = catchpad within %s [ptr null, i32 64, ptr null]
  invoke void @work() [ "funclet"(token %p) ] to label %end unwind label %other ; error: the same place
end:
  catchret from %p to label %done
other:
  %q = cleanuppad within none []
  unreachable
done:
  ret void
}

;--- cleanupret_into_itself
define void @f(i1 %c) personality ptr @__CxxFrameHandler3 {
  invoke void @work() to label %done unwind label %pad
pad:
  %p = cleanuppad within none []
  cleanupret from %p unwind label %inner ; error: cannot enter another funclet
inner:
  %q = cleanuppad within %p [] ; note: this pad
  unreachable
done:
  ret void
}

;--- cycle
define void @f(i1 %c) personality ptr @__CxxFrameHandler3 {
  invoke void @work() to label %done unwind label %pad
pad:
  %p = cleanuppad within none [] ; note: come back here
  cleanupret from %p unwind label %other
other:
  %q = cleanuppad within none []
  cleanupret from %q unwind label %pad ; error: each other's
done:
  ret void
}
