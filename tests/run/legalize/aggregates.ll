; Structures and arrays as values: nested, in phis and selects, in memory, and across calls that return them in
; registers or, when those run out, in memory.
; targets: x86_64 i686

%inner = type { i8, [2 x i16], {} }
%outer = type { i24, %inner, double, i128, <3 x i32> }

@format = private constant [6 x i8] c"%lld\0A\00"
@stored = global %outer zeroinitializer
declare i32 @printf(ptr, ...)

define void @show(i64 %number) noinline {
  call i32 (ptr, ...) @printf(ptr @format, i64 %number)
  ret void
}

define void @show_outer(%outer %value) noinline {
  %odd = extractvalue %outer %value, 0
  %odd.wide = sext i24 %odd to i64
  call void @show(i64 %odd.wide)
  %inner = extractvalue %outer %value, 1
  %word = extractvalue %inner %inner, 1, 1
  %word.wide = zext i16 %word to i64
  call void @show(i64 %word.wide)
  %real = extractvalue %outer %value, 2
  %real.wide = fptosi double %real to i64
  call void @show(i64 %real.wide)
  %huge = extractvalue %outer %value, 3
  %huge.top = lshr i128 %huge, 64
  %huge.wide = trunc i128 %huge.top to i64
  call void @show(i64 %huge.wide)
  %lanes = extractvalue %outer %value, 4
  %lane = extractelement <3 x i32> %lanes, i32 2
  %lane.wide = zext i32 %lane to i64
  call void @show(i64 %lane.wide)
  ret void
}

define %outer @make(i16 %word) noinline {
  %words = insertvalue [2 x i16] [i16 1, i16 poison], i16 %word, 1
  %made = insertvalue %outer { i24 -5, %inner undef, double 2.5e3, i128 u0x70000000000000009, <3 x i32> <i32 1, i32 2, i32 3> }, [2 x i16] %words, 1, 1
  ret %outer %made
}

define %outer @forward(i16 %word) noinline {
  %made = musttail call %outer @make(i16 %word)
  ret %outer %made
}

define { i32, i8, i1 } @three(i32 %first) noinline {
  %all = insertvalue { i32, i8, i1 } { i32 0, i8 7, i1 true }, i32 %first, 0
  ret { i32, i8, i1 } %all
}

define {} @nothing([0 x i32] %none) noinline {
  ret {} zeroinitializer
}

; Swaps the fields each time round, so the phis of the two must be read together.
define i32 @swap(i32 %times) noinline {
entry:
  br label %loop
done:
  %last = extractvalue [2 x i32] %swapped, 0
  ret i32 %last
loop:
  %pair = phi [2 x i32] [ [i32 10, i32 20], %entry ], [ %swapped, %loop ]
  %left = phi i32 [ %times, %entry ], [ %fewer, %loop ]
  %first = extractvalue [2 x i32] %pair, 0
  %second = extractvalue [2 x i32] %pair, 1
  %half = insertvalue [2 x i32] %pair, i32 %second, 0
  %swapped = insertvalue [2 x i32] %half, i32 %first, 1
  %fewer = sub i32 %left, 1
  %again = icmp ne i32 %fewer, 0
  br i1 %again, label %loop, label %done
never:
  %own = insertvalue [2 x i32] %own, i32 1, 0
  %self = add i128 %self, 0
  br label %never
}

declare i32 @__gcc_personality_v0(...)

; The results of invokes reach phis directly, so they are taken apart on the edges.
define void @invoked(i1 %which) noinline personality ptr @__gcc_personality_v0 {
entry:
  br i1 %which, label %small, label %join
small:
  %tuple = invoke { i32, i8, i1 } @three(i32 33) to label %join unwind label %pad
join:
  %chosen = phi { i32, i8, i1 } [ %tuple, %small ], [ { i32 44, i8 0, i1 false }, %entry ]
  %number = extractvalue { i32, i8, i1 } %chosen, 0
  %number.wide = zext i32 %number to i64
  call void @show(i64 %number.wide)
  br i1 %which, label %large, label %end
large:
  %made = invoke %outer @make(i16 99) to label %end unwind label %pad
end:
  %result = phi %outer [ %made, %large ], [ zeroinitializer, %join ]
  call void @show_outer(%outer %result)
  ret void
pad:
  %exception = landingpad { ptr, i32 } cleanup
  resume { ptr, i32 } %exception
}

define i32 @main(i32 %count) {
  %made = call %outer @forward(i16 65000)
  store %outer %made, ptr @stored
  %loaded = load volatile %outer, ptr @stored
  %frozen = freeze %outer %loaded
  %yes = icmp sgt i32 %count, 0
  %chosen = select i1 %yes, %outer %frozen, %outer zeroinitializer
  call void @show_outer(%outer %chosen)
  call {} @nothing([0 x i32] undef)
  %three = call i32 @swap(i32 3)
  %four = call i32 @swap(i32 4)
  %difference = sub i32 %three, %four
  %difference.wide = sext i32 %difference to i64
  call void @show(i64 %difference.wide)
  call void @invoked(i1 true)
  call void @invoked(i1 false)
  ret i32 0
}
