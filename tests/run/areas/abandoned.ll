; Two nested `inalloca` frames are half built when an exception is thrown, and nothing ever closes them. The handler
; still finds their objects, and the stack is as deep each time round: in a fixed frame, and in one with an `alloca`.
target triple = "i686-unknown-linux-gnu"

%Frame = type <{ i32, [100 x i32] }>
@format = private constant [18 x i8] c"sum %d, drift %d\0A\00"
@_ZTIi = external constant ptr

declare i32 @printf(ptr, ...)
declare i32 @__gxx_personality_v0(...)
declare ptr @__cxa_allocate_exception(i32)
declare void @__cxa_throw(ptr, ptr, ptr)
declare ptr @__cxa_begin_catch(ptr)
declare void @__cxa_end_catch()

define weak void @throw_if(i32 %a, i32 %b) {
  %equal = icmp eq i32 %a, %b
  br i1 %equal, label %throw, label %done
throw:
  %e = call ptr @__cxa_allocate_exception(i32 4)
  call void @__cxa_throw(ptr %e, ptr @_ZTIi, ptr null)
  unreachable
done:
  ret void
}

define weak x86_stdcallcc i32 @take(ptr inalloca(%Frame) %frame) {
  %v = load i32, ptr %frame
  call void @throw_if(i32 %v, i32 2)
  ret i32 %v
}

; It uses more stack than a frame takes, and so overwrites one that was freed too early.
define weak i32 @read(ptr %object) {
  %junk = alloca [2000 x i8]
  call void @llvm.memset.p0.i32(ptr %junk, i8 -1, i32 2000, i1 true)
  %v = load i32, ptr %object
  ret i32 %v
}

define weak i32 @stack_position() {
  %here = call ptr @llvm.addressofreturnaddress.p0()
  %position = ptrtoint ptr %here to i32
  ret i32 %position
}

define weak void @fixed() personality ptr @__gxx_personality_v0 {
entry:
  %newest = alloca ptr
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %latch ]
  %sum = phi i32 [ 0, %entry ], [ %total, %latch ]
  %last = phi i32 [ 0, %entry ], [ %position, %latch ]
  %position = call i32 @stack_position()
  %step = and i32 %i, 3
  %saved = call ptr @llvm.stacksave.p0()
  %outer = alloca inalloca %Frame
  store i32 100, ptr %outer
  store ptr %outer, ptr %newest
  invoke void @throw_if(i32 %step, i32 0) to label %nest unwind label %pad
nest:
  %inner = alloca inalloca %Frame
  store i32 %step, ptr %inner
  store ptr %inner, ptr %newest
  invoke void @throw_if(i32 %step, i32 1) to label %first unwind label %pad
first:
  store ptr %outer, ptr %newest
  %a = invoke x86_stdcallcc i32 @take(ptr inalloca(%Frame) %inner) to label %second unwind label %pad
second:
  %b = call x86_stdcallcc i32 @take(ptr inalloca(%Frame) %outer)
  call void @llvm.stackrestore.p0(ptr %saved)
  %both = add i32 %a, %b
  br label %latch
pad:
  %thrown = landingpad { ptr, i32 } catch ptr null
  %exception = extractvalue { ptr, i32 } %thrown, 0
  call ptr @__cxa_begin_catch(ptr %exception)
  call void @__cxa_end_catch()
  %object = load ptr, ptr %newest
  %found = call i32 @read(ptr %object)
  br label %latch
latch:
  %value = phi i32 [ %both, %second ], [ %found, %pad ]
  %total = add i32 %sum, %value
  %next = add i32 %i, 1
  %more = icmp ult i32 %next, 402
  br i1 %more, label %loop, label %done
done:
  %drift = sub i32 %last, %position
  call i32 (ptr, ...) @printf(ptr @format, i32 %total, i32 %drift)
  ret void
}

define weak void @dynamic(i32 %size) personality ptr @__gxx_personality_v0 {
entry:
  %buffer = alloca i8, i32 %size
  store i32 7, ptr %buffer
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %latch ]
  %last = phi i32 [ 0, %entry ], [ %position, %latch ]
  %position = call i32 @stack_position()
  %step = and i32 %i, 3
  %frame = alloca inalloca %Frame
  store i32 %step, ptr %frame
  invoke void @throw_if(i32 %step, i32 0) to label %pass unwind label %pad
pass:
  invoke x86_stdcallcc i32 @take(ptr inalloca(%Frame) %frame) to label %latch unwind label %pad
pad:
  %thrown = landingpad { ptr, i32 } catch ptr null
  %exception = extractvalue { ptr, i32 } %thrown, 0
  call ptr @__cxa_begin_catch(ptr %exception)
  call void @__cxa_end_catch()
  br label %latch
latch:
  %next = add i32 %i, 1
  %more = icmp ult i32 %next, 402
  br i1 %more, label %loop, label %done
done:
  %kept = call i32 @read(ptr %buffer)
  %drift = sub i32 %last, %position
  call i32 (ptr, ...) @printf(ptr @format, i32 %kept, i32 %drift)
  ret void
}

; The handler allocates on top of the abandoned frame, so that frame cannot be freed.
define weak void @buried(i32 %size) personality ptr @__gxx_personality_v0 {
entry:
  %frame = alloca inalloca %Frame
  store i32 0, ptr %frame
  invoke void @throw_if(i32 %size, i32 8) to label %pass unwind label %pad
pass:
  call x86_stdcallcc i32 @take(ptr inalloca(%Frame) %frame)
  br label %done
pad:
  %thrown = landingpad { ptr, i32 } catch ptr null
  %exception = extractvalue { ptr, i32 } %thrown, 0
  call ptr @__cxa_begin_catch(ptr %exception)
  call void @__cxa_end_catch()
  %buffer = alloca i8, i32 %size
  store i32 9, ptr %buffer
  br label %done
done:
  %object = phi ptr [ @format, %pass ], [ %buffer, %pad ]
  %kept = call i32 @read(ptr %object)
  call i32 (ptr, ...) @printf(ptr @format, i32 %kept, i32 0)
  ret void
}

define weak void @over_aligned() {
  %frame = alloca inalloca %Frame, align 256
  store i32 5, ptr %frame
  %address = ptrtoint ptr %frame to i32
  %v = call x86_stdcallcc i32 @take(ptr inalloca(%Frame) %frame)
  %excess = and i32 %address, 255
  call i32 (ptr, ...) @printf(ptr @format, i32 %v, i32 %excess)
  ret void
}

define i32 @main() {
  call void @fixed()
  call void @dynamic(i32 20)
  call void @buried(i32 8)
  call void @over_aligned()
  ret i32 0
}
