; Unwinding.
declare i32 @work()
declare i32 @personality(...)
declare i32 @__CxxFrameHandler3(...)

;--- no_personality
define i32 @f(i1 %c, i32 %i) {
  %r = invoke i32 @work() to label %ok unwind label %pad
ok:
  ret i32 0
pad:
  %e = landingpad { ptr, i32 } cleanup ; error: needs a personality
  ret i32 1
}

;--- unwinds_to_plain_block
define i32 @f(i1 %c) personality ptr @personality {
  %r = invoke i32 @work() to label %ok unwind label %pad ; error: an unwind edge must lead
ok:
  ret i32 0
pad:
  ret i32 1 ; note: leads here
}

;--- branch_to_pad
define i32 @f(i1 %c) personality ptr @personality {
  br label %pad ; error: only be reached by unwinding
pad:
  %e = landingpad { ptr, i32 } cleanup ; note: leads here
  ret i32 1
}

;--- pad_not_first
define i32 @f(i1 %c) personality ptr @personality {
  %r = invoke i32 @work() to label %ok unwind label %pad
ok:
  ret i32 0
pad:
  call i32 @work()
  %e = landingpad { ptr, i32 } cleanup ; error: must be first
  ret i32 1
}

;--- no_clause
define i32 @f(i1 %c) personality ptr @personality {
  %r = invoke i32 @work() to label %ok unwind label %pad
ok:
  ret i32 0
pad:
  %e = landingpad { ptr, i32 } ; error: a clause or `cleanup`
  ret i32 1
}

;--- resume_type
define i32 @f(i1 %c) personality ptr @personality {
  %r = invoke i32 @work() to label %ok unwind label %pad
ok:
  ret i32 0
pad:
  %e = landingpad { ptr, i32 } cleanup ; note: comes first
  resume i32 0 ; error: one type
}

;--- result_on_unwind_edge
define i32 @f(i1 %c) personality ptr @personality {
  %r = invoke i32 @work() to label %ok unwind label %pad ; note: must dominate
ok:
  ret i32 0
pad:
  %e = landingpad { ptr, i32 } cleanup
  ret i32 %r ; error: may not have run
}

;--- result_in_phi_of_pad
define i32 @f(i1 %c) personality ptr @personality {
entry:
  %r = invoke i32 @work() to label %ok unwind label %pad ; note: must dominate
ok:
  ret i32 0
pad:
  %p = phi i32 [ %r, %entry ] ; error: may not have run
  %e = landingpad { ptr, i32 } cleanup
  ret i32 %p
}

;--- result_where_edges_join
define i32 @f(i1 %c) personality ptr @personality {
  %r = invoke i32 @work() to label %ok unwind label %pad ; note: must dominate
ok:
  ret i32 %r ; error: may not have run
pad:
  %e = landingpad { ptr, i32 } cleanup
  br label %ok
}

;--- handler_without_catchpad
define i32 @f(i1 %c) personality ptr @__CxxFrameHandler3 {
  %r = invoke i32 @work() to label %ok unwind label %pad
ok:
  ret i32 0
pad:
  %s = catchswitch within none [label %h] unwind to caller ; error: must begin with a `catchpad`
h:
  ret i32 1 ; note: leads here
}

;--- catchret_from_cleanup
define i32 @f(i1 %c) personality ptr @__CxxFrameHandler3 {
  %r = invoke i32 @work() to label %ok unwind label %pad
ok:
  ret i32 0
pad:
  %p = cleanuppad within none []
  catchret from %p to label %ok ; error: from a `catchpad`
}

;--- short_catchpad
define i32 @f(i1 %c) personality ptr @__CxxFrameHandler3 {
  %r = invoke i32 @work() to label %ok unwind label %pad
ok:
  ret i32 0
pad:
  %s = catchswitch within none [label %h] unwind to caller
h:
  %p = catchpad within %s [] ; error: a type descriptor, flags and an object
  catchret from %p to label %ok
}

;--- both_kinds
define i32 @f(i1 %c) personality ptr @__CxxFrameHandler3 {
  %r = invoke i32 @work() to label %ok unwind label %pad
ok:
  ret i32 0
pad:
  %e = landingpad { ptr, i32 } cleanup ; note: comes first
  invoke i32 @work() to label %ok unwind label %other
other:
  %p = cleanuppad within none [] ; error: both landing pads and funclets
  unreachable
}
