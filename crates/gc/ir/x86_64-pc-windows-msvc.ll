; Generated from runtime/runtime.c by scripts/gc-runtime.
source_filename = "runtime/runtime.c"
target datalayout = "e-m:w-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-pc-windows-msvc19.33.0"
%struct.anon = type { ptr, ptr, i8 }
%struct.atomic_flag = type { i8 }
%struct.Space = type { ptr, i64 }
%struct.Image = type { i64, i64 }
%struct.Table = type { %struct.Image, ptr, i64, i8 }
%struct.Roots = type { ptr, i64 }
%struct.Root = type { ptr, i64, i64 }
%struct.Frame = type { %struct._CONTEXT }
%struct._CONTEXT = type { i64, i64, i64, i64, i64, i64, i32, i32, i16, i16, i16, i16, i16, i16, i32, i64, i64, i64, i64, i64, i64, i64, i64, i64, i64, i64, i64, i64, i64, i64, i64, i64, i64, i64, i64, i64, i64, i64, %union.anon.2, [26 x %struct._M128A], i64, i64, i64, i64, i64, i64 }
%union.anon.2 = type { %struct._XMM_SAVE_AREA32 }
%struct._XMM_SAVE_AREA32 = type { i16, i16, i8, i8, i16, i32, i16, i16, i32, i16, i16, i32, i32, [8 x %struct._M128A], [16 x %struct._M128A], [96 x i8] }
%struct._M128A = type { i64, i64 }
%struct.Header = type { %union.anon.1, i64 }
%union.anon.1 = type { ptr }
%struct.anon.0 = type { %struct.atomic_flag, %struct.Space, %struct.Space, [8 x %struct.Space], ptr, ptr, i64, i64, i64, i64, i64 }
%struct.Copying = type { %struct.Space, ptr, i64 }
%struct.Site = type { i64, ptr }
%struct.MapHeader = type { i8, [3 x i8], i32, i32, i32 }
%struct.MapFunction = type { i64, i64, i64 }
%struct.Record = type { i64, i32, i16, i16, [0 x %struct.Location] }
%struct.Location = type { i8, i8, i16, i16, i16, i32 }
%struct._IMAGE_DOS_HEADER = type { i16, i16, i16, i16, i16, i16, i16, i16, i16, i16, i16, i16, i16, i16, [4 x i16], i16, i16, [10 x i16], i32 }
%struct._IMAGE_NT_HEADERS64 = type { i32, %struct._IMAGE_FILE_HEADER, %struct._IMAGE_OPTIONAL_HEADER64 }
%struct._IMAGE_FILE_HEADER = type { i16, i16, i32, i32, i32, i16, i16 }
%struct._IMAGE_OPTIONAL_HEADER64 = type { i16, i8, i8, i32, i32, i32, i32, i32, i64, i32, i32, i16, i16, i16, i16, i16, i16, i32, i32, i32, i32, i16, i16, i64, i64, i64, i64, i32, i32, [16 x %struct._IMAGE_DATA_DIRECTORY] }
%struct._IMAGE_DATA_DIRECTORY = type { i32, i32 }
%struct._IMAGE_SECTION_HEADER = type { [8 x i8], %union.anon, i32, i32, i32, i32, i32, i16, i16, i32 }
%union.anon = type { i32 }
$"??_C@_00CNPNBAHC@?$AA@" = comdat any
$"??_C@_0DM@NMHAECLK@landfall_gc_remove_root?5was?5give@" = comdat any
$"??_C@_0BI@GEAOGBEI@cannot?5list?5the?5modules?$AA@" = comdat any
$"??_C@_0CI@CFKHAJJD@there?5is?5none?5for?5a?5list?5of?5the?5@" = comdat any
$"??_C@_0BA@HDMKKBJC@out?5of?5memory?3?5?$AA@" = comdat any
$"??_C@_08KKMEAJCK@?4llvm_st?$AA@" = comdat any
$"??_C@_0CO@GGDPLBGH@a?5stack?5map?5is?5not?5in?5version?53?5@" = comdat any
$"??_C@_0CN@NMLHAOBG@an?5object?5is?5too?5large?5for?5the?5a@" = comdat any
$"??_C@_0DM@EGIEEMI@a?5second?5thread?5used?5the?5collect@" = comdat any
$"??_C@_0BD@HFEDLIOK@LANDFALL_GC_STRESS?$AA@" = comdat any
$"??_C@_0BC@PPKILNJL@LANDFALL_GC_LIMIT?$AA@" = comdat any
$"??_C@_0BI@DBOBEND@?5must?5be?5a?5whole?5number?$AA@" = comdat any
$"??_C@_0DA@MMHFIJAN@the?5live?5objects?5would?5exceed?5LA@" = comdat any
$"??_C@_0CE@MEBKFNFF@the?5system?5has?5no?5more?5for?5the?5h@" = comdat any
$"??_C@_0EB@NAIBHFGC@found?5a?5stale?5reference?3?5it?5was?5@" = comdat any
$"??_C@_0CN@KJOJIHGH@there?5is?5none?5for?5the?5collector?8@" = comdat any
$"??_C@_0O@JPIBABJM@landfall?5gc?3?5?$AA@" = comdat any
$"??_C@_01EEMJAFIK@?6?$AA@" = comdat any
$"??_C@_0EE@HAKMHEJC@a?5stack?5map?5keeps?5a?5reference?5in@" = comdat any
@table_count = internal global i64 0, align 8
@tables = internal global ptr null, align 8
@thread = internal thread_local global %struct.anon zeroinitializer, align 8
@"??_C@_00CNPNBAHC@?$AA@" = linkonce_odr dso_local unnamed_addr constant [1 x i8] zeroinitializer, comdat, align 1
@"??_C@_0DM@NMHAECLK@landfall_gc_remove_root?5was?5give@" = linkonce_odr dso_local unnamed_addr constant [60 x i8] c"landfall_gc_remove_root was given a word that is not a root\00", comdat, align 1
@maps_lock = internal global %struct.atomic_flag zeroinitializer, align 1
@index_is_stale = internal global i8 0, align 1
@site_count = internal global i64 0, align 8
@sites = internal global ptr null, align 8
@list_images.modules = internal global ptr null, align 8
@list_images.room = internal global i32 0, align 4
@"??_C@_0BI@GEAOGBEI@cannot?5list?5the?5modules?$AA@" = linkonce_odr dso_local unnamed_addr constant [24 x i8] c"cannot list the modules\00", comdat, align 1
@"??_C@_0CI@CFKHAJJD@there?5is?5none?5for?5a?5list?5of?5the?5@" = linkonce_odr dso_local unnamed_addr constant [40 x i8] c"there is none for a list of the modules\00", comdat, align 1
@"??_C@_0BA@HDMKKBJC@out?5of?5memory?3?5?$AA@" = linkonce_odr dso_local unnamed_addr constant [16 x i8] c"out of memory: \00", comdat, align 1
@"??_C@_08KKMEAJCK@?4llvm_st?$AA@" = linkonce_odr dso_local unnamed_addr constant [9 x i8] c".llvm_st\00", comdat, align 1
@"??_C@_0CO@GGDPLBGH@a?5stack?5map?5is?5not?5in?5version?53?5@" = linkonce_odr dso_local unnamed_addr constant [46 x i8] c"a stack map is not in version 3 of the format\00", comdat, align 1
@"??_C@_0CN@NMLHAOBG@an?5object?5is?5too?5large?5for?5the?5a@" = linkonce_odr dso_local unnamed_addr constant [45 x i8] c"an object is too large for the address space\00", comdat, align 1
@"??_C@_0DM@EGIEEMI@a?5second?5thread?5used?5the?5collect@" = linkonce_odr dso_local unnamed_addr constant [60 x i8] c"a second thread used the collector, which supports only one\00", comdat, align 1
@"??_C@_0BD@HFEDLIOK@LANDFALL_GC_STRESS?$AA@" = linkonce_odr dso_local unnamed_addr constant [19 x i8] c"LANDFALL_GC_STRESS\00", comdat, align 1
@"??_C@_0BC@PPKILNJL@LANDFALL_GC_LIMIT?$AA@" = linkonce_odr dso_local unnamed_addr constant [18 x i8] c"LANDFALL_GC_LIMIT\00", comdat, align 1
@"??_C@_0BI@DBOBEND@?5must?5be?5a?5whole?5number?$AA@" = linkonce_odr dso_local unnamed_addr constant [24 x i8] c" must be a whole number\00", comdat, align 1
@"??_C@_0DA@MMHFIJAN@the?5live?5objects?5would?5exceed?5LA@" = linkonce_odr dso_local unnamed_addr constant [48 x i8] c"the live objects would exceed LANDFALL_GC_LIMIT\00", comdat, align 1
@"??_C@_0CE@MEBKFNFF@the?5system?5has?5no?5more?5for?5the?5h@" = linkonce_odr dso_local unnamed_addr constant [36 x i8] c"the system has no more for the heap\00", comdat, align 1
@"??_C@_0EB@NAIBHFGC@found?5a?5stale?5reference?3?5it?5was?5@" = linkonce_odr dso_local unnamed_addr constant [65 x i8] c"found a stale reference: it was not a root when its object moved\00", comdat, align 1
@"??_C@_0CN@KJOJIHGH@there?5is?5none?5for?5the?5collector?8@" = linkonce_odr dso_local unnamed_addr constant [45 x i8] c"there is none for the collector's own tables\00", comdat, align 1
@heap = internal global { %struct.atomic_flag, [7 x i8], %struct.Space, %struct.Space, [8 x %struct.Space], ptr, ptr, i64, i64, i64, i64, i64 } zeroinitializer, align 8
@"??_C@_0O@JPIBABJM@landfall?5gc?3?5?$AA@" = linkonce_odr dso_local unnamed_addr constant [14 x i8] c"landfall gc: \00", comdat, align 1
@"??_C@_01EEMJAFIK@?6?$AA@" = linkonce_odr dso_local unnamed_addr constant [2 x i8] c"\0A\00", comdat, align 1
@"??_C@_0EE@HAKMHEJC@a?5stack?5map?5keeps?5a?5reference?5in@" = linkonce_odr dso_local unnamed_addr constant [68 x i8] c"a stack map keeps a reference in a register, which is not supported\00", comdat, align 1
@frame_register.encodings = internal constant [16 x i8] c"\00\02\01\03\06\07\05\04\08\09\0A\0B\0C\0D\0E\0F", align 16
define dso_local void @landfall_gc_add_maps(ptr noundef %0, i64 noundef %1) #0 {
  %3 = alloca i64, align 8
  %4 = alloca ptr, align 8
  %5 = alloca %struct.Image, align 8
  %6 = alloca %struct.Image, align 8
  store i64 %1, ptr %3, align 8
  store ptr %0, ptr %4, align 8
  call void @lock_maps()
  %7 = load i64, ptr %3, align 8
  %8 = load ptr, ptr %4, align 8
  %9 = getelementptr inbounds nuw %struct.Image, ptr %5, i32 0, i32 0
  store i64 0, ptr %9, align 8
  %10 = getelementptr inbounds nuw %struct.Image, ptr %5, i32 0, i32 1
  store i64 0, ptr %10, align 8
  call void @llvm.memcpy.p0.p0.i64(ptr align 8 %6, ptr align 8 %5, i64 16, i1 false)
  call void @add_table(ptr dead_on_return noundef %6, ptr noundef %8, i64 noundef %7)
  call void @unlock_maps()
  ret void
}
define internal void @lock_maps() #0 {
  %1 = alloca i8, align 1
  %2 = alloca i8, align 1
  br label %3
3:
  store i8 1, ptr %1, align 1
  %4 = load i8, ptr %1, align 1
  %5 = atomicrmw xchg ptr @maps_lock, i8 %4 seq_cst, align 1
  store i8 %5, ptr %2, align 1
  %6 = load i8, ptr %2, align 1, !range !7, !noundef !8
  %7 = trunc i8 %6 to i1
  br i1 %7, label %8, label %9
8:
  br label %3, !llvm.loop !9
9:
  ret void
}
define internal void @add_table(ptr dead_on_return noundef %0, ptr noundef %1, i64 noundef %2) #0 {
  %4 = alloca i64, align 8
  %5 = alloca ptr, align 8
  %6 = alloca ptr, align 8
  %7 = alloca %struct.Table, align 8
  store i64 %2, ptr %4, align 8
  store ptr %1, ptr %5, align 8
  store ptr %0, ptr %6, align 8
  %8 = load i64, ptr @table_count, align 8
  %9 = load ptr, ptr @tables, align 8
  %10 = call ptr @with_room(ptr noundef %9, i64 noundef %8, i64 noundef 40)
  store ptr %10, ptr @tables, align 8
  %11 = load ptr, ptr @tables, align 8
  %12 = load i64, ptr @table_count, align 8
  %13 = add i64 %12, 1
  store i64 %13, ptr @table_count, align 8
  %14 = getelementptr inbounds nuw %struct.Table, ptr %11, i64 %12
  %15 = getelementptr inbounds nuw %struct.Table, ptr %7, i32 0, i32 0
  call void @llvm.memcpy.p0.p0.i64(ptr align 8 %15, ptr align 8 %0, i64 16, i1 false)
  %16 = getelementptr inbounds nuw %struct.Table, ptr %7, i32 0, i32 1
  %17 = load ptr, ptr %5, align 8
  store ptr %17, ptr %16, align 8
  %18 = getelementptr inbounds nuw %struct.Table, ptr %7, i32 0, i32 2
  %19 = load i64, ptr %4, align 8
  store i64 %19, ptr %18, align 8
  %20 = getelementptr inbounds nuw %struct.Table, ptr %7, i32 0, i32 3
  store i8 1, ptr %20, align 8
  %21 = getelementptr i8, ptr %7, i64 33
  call void @llvm.memset.p0.i64(ptr align 1 %21, i8 0, i64 7, i1 false)
  call void @llvm.memcpy.p0.p0.i64(ptr align 8 %14, ptr align 8 %7, i64 40, i1 false)
  %22 = load i64, ptr %4, align 8
  %23 = icmp ugt i64 %22, 0
  %24 = zext i1 %23 to i32
  %25 = load i8, ptr @index_is_stale, align 1, !range !7, !noundef !8
  %26 = trunc i8 %25 to i1
  %27 = zext i1 %26 to i32
  %28 = or i32 %27, %24
  %29 = icmp ne i32 %28, 0
  %30 = zext i1 %29 to i8
  store i8 %30, ptr @index_is_stale, align 1
  ret void
}
declare void @llvm.memcpy.p0.p0.i64(ptr noalias writeonly captures(none), ptr noalias readonly captures(none), i64, i1 immarg) #1
define internal void @unlock_maps() #0 {
  %1 = alloca i8, align 1
  store i8 0, ptr %1, align 1
  %2 = load i8, ptr %1, align 1
  store atomic i8 %2, ptr @maps_lock seq_cst, align 1
  ret void
}
define dso_local void @landfall_gc_remove_maps(ptr noundef %0) #0 {
  %2 = alloca ptr, align 8
  %3 = alloca i64, align 8
  store ptr %0, ptr %2, align 8
  call void @lock_maps()
  %4 = load i64, ptr @table_count, align 8
  store i64 %4, ptr %3, align 8
  br label %5
5:
  %6 = load i64, ptr %3, align 8
  %7 = add i64 %6, -1
  store i64 %7, ptr %3, align 8
  %8 = icmp ugt i64 %6, 0
  br i1 %8, label %9, label %28
9:
  %10 = load ptr, ptr @tables, align 8
  %11 = load i64, ptr %3, align 8
  %12 = getelementptr inbounds nuw %struct.Table, ptr %10, i64 %11
  %13 = getelementptr inbounds nuw %struct.Table, ptr %12, i32 0, i32 0
  %14 = getelementptr inbounds nuw %struct.Image, ptr %13, i32 0, i32 0
  %15 = load i64, ptr %14, align 8
  %16 = icmp ne i64 %15, 0
  br i1 %16, label %27, label %17
17:
  %18 = load ptr, ptr @tables, align 8
  %19 = load i64, ptr %3, align 8
  %20 = getelementptr inbounds nuw %struct.Table, ptr %18, i64 %19
  %21 = getelementptr inbounds nuw %struct.Table, ptr %20, i32 0, i32 1
  %22 = load ptr, ptr %21, align 8
  %23 = load ptr, ptr %2, align 8
  %24 = icmp eq ptr %22, %23
  br i1 %24, label %25, label %27
25:
  %26 = load i64, ptr %3, align 8
  call void @drop_table(i64 noundef %26)
  br label %27
27:
  br label %5, !llvm.loop !11
28:
  call void @unlock_maps()
  ret void
}
define internal void @drop_table(i64 noundef %0) #0 {
  %2 = alloca i64, align 8
  store i64 %0, ptr %2, align 8
  %3 = load ptr, ptr @tables, align 8
  %4 = load i64, ptr %2, align 8
  %5 = getelementptr inbounds nuw %struct.Table, ptr %3, i64 %4
  %6 = getelementptr inbounds nuw %struct.Table, ptr %5, i32 0, i32 2
  %7 = load i64, ptr %6, align 8
  %8 = icmp ugt i64 %7, 0
  %9 = zext i1 %8 to i32
  %10 = load i8, ptr @index_is_stale, align 1, !range !7, !noundef !8
  %11 = trunc i8 %10 to i1
  %12 = zext i1 %11 to i32
  %13 = or i32 %12, %9
  %14 = icmp ne i32 %13, 0
  %15 = zext i1 %14 to i8
  store i8 %15, ptr @index_is_stale, align 1
  %16 = load ptr, ptr @tables, align 8
  %17 = load i64, ptr %2, align 8
  %18 = getelementptr inbounds nuw %struct.Table, ptr %16, i64 %17
  %19 = load ptr, ptr @tables, align 8
  %20 = load i64, ptr @table_count, align 8
  %21 = add i64 %20, -1
  store i64 %21, ptr @table_count, align 8
  %22 = getelementptr inbounds nuw %struct.Table, ptr %19, i64 %21
  call void @llvm.memcpy.p0.p0.i64(ptr align 8 %18, ptr align 8 %22, i64 40, i1 false)
  ret void
}
define dso_local void @landfall_gc_visit_stack(ptr noundef %0, ptr noundef %1) #0 {
  %3 = alloca ptr, align 8
  %4 = alloca ptr, align 8
  %5 = alloca %struct.Roots, align 8
  %6 = alloca i64, align 8
  %7 = alloca i64, align 8
  store ptr %1, ptr %3, align 8
  store ptr %0, ptr %4, align 8
  call void @llvm.memset.p0.i64(ptr align 8 %5, i8 0, i64 16, i1 false)
  call void @lock_maps()
  call void @update_index()
  call void @walk_stack(ptr noundef %5)
  call void @unlock_maps()
  store i64 0, ptr %6, align 8
  br label %8
8:
  %9 = load i64, ptr %6, align 8
  %10 = getelementptr inbounds nuw %struct.Roots, ptr %5, i32 0, i32 1
  %11 = load i64, ptr %10, align 8
  %12 = icmp ult i64 %9, %11
  br i1 %12, label %13, label %41
13:
  %14 = load ptr, ptr %4, align 8
  %15 = load ptr, ptr %3, align 8
  %16 = getelementptr inbounds nuw %struct.Roots, ptr %5, i32 0, i32 0
  %17 = load ptr, ptr %16, align 8
  %18 = load i64, ptr %6, align 8
  %19 = getelementptr inbounds nuw %struct.Root, ptr %17, i64 %18
  %20 = getelementptr inbounds nuw %struct.Root, ptr %19, i32 0, i32 1
  %21 = load i64, ptr %20, align 8
  %22 = inttoptr i64 %21 to ptr
  %23 = call ptr %14(ptr noundef %22, ptr noundef %15)
  %24 = ptrtoint ptr %23 to i64
  %25 = getelementptr inbounds nuw %struct.Roots, ptr %5, i32 0, i32 0
  %26 = load ptr, ptr %25, align 8
  %27 = load i64, ptr %6, align 8
  %28 = getelementptr inbounds nuw %struct.Root, ptr %26, i64 %27
  %29 = getelementptr inbounds nuw %struct.Root, ptr %28, i32 0, i32 2
  %30 = load i64, ptr %29, align 8
  %31 = add i64 %24, %30
  store i64 %31, ptr %7, align 8
  %32 = getelementptr inbounds nuw %struct.Roots, ptr %5, i32 0, i32 0
  %33 = load ptr, ptr %32, align 8
  %34 = load i64, ptr %6, align 8
  %35 = getelementptr inbounds nuw %struct.Root, ptr %33, i64 %34
  %36 = getelementptr inbounds nuw %struct.Root, ptr %35, i32 0, i32 0
  %37 = load ptr, ptr %36, align 8
  call void @llvm.memcpy.p0.p0.i64(ptr align 1 %37, ptr align 8 %7, i64 8, i1 false)
  br label %38
38:
  %39 = load i64, ptr %6, align 8
  %40 = add i64 %39, 1
  store i64 %40, ptr %6, align 8
  br label %8, !llvm.loop !12
41:
  %42 = getelementptr inbounds nuw %struct.Roots, ptr %5, i32 0, i32 0
  %43 = load ptr, ptr %42, align 8
  call void @free(ptr noundef %43)
  ret void
}
declare void @llvm.memset.p0.i64(ptr writeonly captures(none), i8, i64, i1 immarg) #2
define internal void @update_index() #0 {
  %1 = alloca i64, align 8
  %2 = alloca ptr, align 8
  %3 = alloca ptr, align 8
  call void @find_tables()
  %4 = load i8, ptr @index_is_stale, align 1, !range !7, !noundef !8
  %5 = trunc i8 %4 to i1
  br i1 %5, label %7, label %6
6:
  br label %54
7:
  store i8 0, ptr @index_is_stale, align 1
  store i64 0, ptr @site_count, align 8
  store i64 0, ptr %1, align 8
  br label %8
8:
  %9 = load i64, ptr %1, align 8
  %10 = load i64, ptr @table_count, align 8
  %11 = icmp ult i64 %9, %10
  br i1 %11, label %12, label %48
12:
  %13 = load ptr, ptr @tables, align 8
  %14 = load i64, ptr %1, align 8
  %15 = getelementptr inbounds nuw %struct.Table, ptr %13, i64 %14
  %16 = getelementptr inbounds nuw %struct.Table, ptr %15, i32 0, i32 1
  %17 = load ptr, ptr %16, align 8
  store ptr %17, ptr %2, align 8
  %18 = load ptr, ptr %2, align 8
  store ptr %18, ptr %3, align 8
  br label %19
19:
  %20 = load ptr, ptr %3, align 8
  %21 = load ptr, ptr %2, align 8
  %22 = ptrtoint ptr %20 to i64
  %23 = ptrtoint ptr %21 to i64
  %24 = sub i64 %22, %23
  %25 = load ptr, ptr @tables, align 8
  %26 = load i64, ptr %1, align 8
  %27 = getelementptr inbounds nuw %struct.Table, ptr %25, i64 %26
  %28 = getelementptr inbounds nuw %struct.Table, ptr %27, i32 0, i32 2
  %29 = load i64, ptr %28, align 8
  %30 = icmp ult i64 %24, %29
  br i1 %30, label %31, label %44
31:
  %32 = load ptr, ptr %3, align 8
  %33 = load i8, ptr %32, align 1
  %34 = sext i8 %33 to i32
  %35 = icmp ne i32 %34, 0
  br i1 %35, label %36, label %39
36:
  %37 = load ptr, ptr %3, align 8
  %38 = call ptr @index_object(ptr noundef %37)
  br label %42
39:
  %40 = load ptr, ptr %3, align 8
  %41 = getelementptr inbounds i8, ptr %40, i64 1
  br label %42
42:
  %43 = phi ptr [ %38, %36 ], [ %41, %39 ]
  store ptr %43, ptr %3, align 8
  br label %19, !llvm.loop !13
44:
  br label %45
45:
  %46 = load i64, ptr %1, align 8
  %47 = add i64 %46, 1
  store i64 %47, ptr %1, align 8
  br label %8, !llvm.loop !14
48:
  %49 = load i64, ptr @site_count, align 8
  %50 = icmp ne i64 %49, 0
  br i1 %50, label %51, label %54
51:
  %52 = load i64, ptr @site_count, align 8
  %53 = load ptr, ptr @sites, align 8
  call void @qsort(ptr noundef %53, i64 noundef %52, i64 noundef 16, ptr noundef @compare_sites)
  br label %54
54:
  ret void
}
define internal void @walk_stack(ptr noundef %0) #0 {
  %2 = alloca ptr, align 8
  %3 = alloca %struct.Frame, align 16
  %4 = alloca i64, align 8
  %5 = alloca i64, align 8
  %6 = alloca i64, align 8
  %7 = alloca ptr, align 8
  %8 = alloca ptr, align 8
  store ptr %0, ptr %2, align 8
  %9 = getelementptr inbounds nuw %struct.Frame, ptr %3, i32 0, i32 0
  call void @RtlCaptureContext(ptr noundef %9)
  br label %10
10:
  %11 = getelementptr inbounds nuw %struct.Frame, ptr %3, i32 0, i32 0
  %12 = getelementptr inbounds nuw %struct._CONTEXT, ptr %11, i32 0, i32 37
  %13 = load i64, ptr %12, align 8
  store i64 %13, ptr %4, align 8
  %14 = icmp ne i64 %13, 0
  br i1 %14, label %15, label %41
15:
  %16 = load i64, ptr %4, align 8
  %17 = load ptr, ptr %2, align 8
  call void @gather(ptr noundef %17, ptr noundef %3, i64 noundef %16)
  %18 = load i64, ptr %4, align 8
  %19 = call ptr @RtlLookupFunctionEntry(i64 noundef %18, ptr noundef %5, ptr noundef null)
  store ptr %19, ptr %8, align 8
  %20 = load ptr, ptr %8, align 8
  %21 = icmp ne ptr %20, null
  br i1 %21, label %22, label %28
22:
  %23 = getelementptr inbounds nuw %struct.Frame, ptr %3, i32 0, i32 0
  %24 = load ptr, ptr %8, align 8
  %25 = load i64, ptr %4, align 8
  %26 = load i64, ptr %5, align 8
  %27 = call ptr @RtlVirtualUnwind(i32 noundef 0, i64 noundef %26, i64 noundef %25, ptr noundef %24, ptr noundef %23, ptr noundef %7, ptr noundef %6, ptr noundef null)
  br label %40
28:
  %29 = getelementptr inbounds nuw %struct.Frame, ptr %3, i32 0, i32 0
  %30 = getelementptr inbounds nuw %struct._CONTEXT, ptr %29, i32 0, i32 25
  %31 = load i64, ptr %30, align 8
  %32 = inttoptr i64 %31 to ptr
  %33 = call i64 @read_word(ptr noundef %32)
  %34 = getelementptr inbounds nuw %struct.Frame, ptr %3, i32 0, i32 0
  %35 = getelementptr inbounds nuw %struct._CONTEXT, ptr %34, i32 0, i32 37
  store i64 %33, ptr %35, align 8
  %36 = getelementptr inbounds nuw %struct.Frame, ptr %3, i32 0, i32 0
  %37 = getelementptr inbounds nuw %struct._CONTEXT, ptr %36, i32 0, i32 25
  %38 = load i64, ptr %37, align 8
  %39 = add i64 %38, 8
  store i64 %39, ptr %37, align 8
  br label %40
40:
  br label %10, !llvm.loop !15
41:
  ret void
}
declare dso_local void @free(ptr noundef) #3
define dso_local ptr @landfall_gc_allocate(ptr noundef %0, i64 noundef %1) #0 {
  %3 = alloca i64, align 8
  %4 = alloca ptr, align 8
  %5 = alloca i64, align 8
  %6 = alloca i8, align 1
  store i64 %1, ptr %3, align 8
  store ptr %0, ptr %4, align 8
  %7 = load i64, ptr %3, align 8
  %8 = call i64 @size_with_header(i64 noundef %7)
  store i64 %8, ptr %5, align 8
  %9 = load i64, ptr %3, align 8
  %10 = icmp ule i64 %9, 4611686018427387903
  br i1 %10, label %11, label %23
11:
  %12 = load i64, ptr %5, align 8
  %13 = call align 8 ptr @llvm.threadlocal.address.p0(ptr align 8 @thread)
  %14 = getelementptr inbounds nuw %struct.anon, ptr %13, i32 0, i32 1
  %15 = load ptr, ptr %14, align 8
  %16 = ptrtoint ptr %15 to i64
  %17 = call align 8 ptr @llvm.threadlocal.address.p0(ptr align 8 @thread)
  %18 = getelementptr inbounds nuw %struct.anon, ptr %17, i32 0, i32 0
  %19 = load ptr, ptr %18, align 8
  %20 = ptrtoint ptr %19 to i64
  %21 = sub i64 %16, %20
  %22 = icmp ule i64 %12, %21
  br label %23
23:
  %24 = phi i1 [ false, %2 ], [ %22, %11 ]
  %25 = zext i1 %24 to i8
  store i8 %25, ptr %6, align 1
  %26 = load i8, ptr %6, align 1, !range !7, !noundef !8
  %27 = trunc i8 %26 to i1
  br i1 %27, label %28, label %32
28:
  %29 = load i64, ptr %5, align 8
  %30 = load ptr, ptr %4, align 8
  %31 = call ptr @place_object(ptr noundef %30, i64 noundef %29)
  br label %36
32:
  %33 = load i64, ptr %3, align 8
  %34 = load ptr, ptr %4, align 8
  %35 = call ptr @allocate_slowly(ptr noundef %34, i64 noundef %33)
  br label %36
36:
  %37 = phi ptr [ %31, %28 ], [ %35, %32 ]
  ret ptr %37
}
define internal i64 @size_with_header(i64 noundef %0) #0 {
  %2 = alloca i64, align 8
  store i64 %0, ptr %2, align 8
  %3 = load i64, ptr %2, align 8
  %4 = add i64 16, %3
  %5 = call i64 @padded(i64 noundef %4)
  ret i64 %5
}
declare nonnull ptr @llvm.threadlocal.address.p0(ptr nonnull) #4
define internal ptr @place_object(ptr noundef %0, i64 noundef %1) #0 {
  %3 = alloca i64, align 8
  %4 = alloca ptr, align 8
  %5 = alloca ptr, align 8
  %6 = alloca %struct.Header, align 8
  store i64 %1, ptr %3, align 8
  store ptr %0, ptr %4, align 8
  %7 = call align 8 ptr @llvm.threadlocal.address.p0(ptr align 8 @thread)
  %8 = getelementptr inbounds nuw %struct.anon, ptr %7, i32 0, i32 0
  %9 = load ptr, ptr %8, align 8
  store ptr %9, ptr %5, align 8
  %10 = load i64, ptr %3, align 8
  %11 = call align 8 ptr @llvm.threadlocal.address.p0(ptr align 8 @thread)
  %12 = getelementptr inbounds nuw %struct.anon, ptr %11, i32 0, i32 0
  %13 = load ptr, ptr %12, align 8
  %14 = getelementptr inbounds nuw i8, ptr %13, i64 %10
  store ptr %14, ptr %12, align 8
  %15 = load ptr, ptr %5, align 8
  %16 = getelementptr inbounds nuw %struct.Header, ptr %6, i32 0, i32 0
  %17 = load ptr, ptr %4, align 8
  %18 = icmp ne ptr %17, null
  br i1 %18, label %19, label %21
19:
  %20 = load ptr, ptr %4, align 8
  br label %22
21:
  br label %22
22:
  %23 = phi ptr [ %20, %19 ], [ @"??_C@_00CNPNBAHC@?$AA@", %21 ]
  store ptr %23, ptr %16, align 8
  %24 = getelementptr inbounds nuw %struct.Header, ptr %6, i32 0, i32 1
  %25 = load i64, ptr %3, align 8
  store i64 %25, ptr %24, align 8
  call void @llvm.memcpy.p0.p0.i64(ptr align 8 %15, ptr align 8 %6, i64 16, i1 false)
  %26 = load ptr, ptr %5, align 8
  %27 = getelementptr inbounds %struct.Header, ptr %26, i64 1
  ret ptr %27
}
define internal ptr @allocate_slowly(ptr noundef %0, i64 noundef %1) #5 {
  %3 = alloca i64, align 8
  %4 = alloca ptr, align 8
  %5 = alloca i64, align 8
  %6 = alloca ptr, align 8
  store i64 %1, ptr %3, align 8
  store ptr %0, ptr %4, align 8
  call void @claim_heap()
  %7 = load i64, ptr %3, align 8
  %8 = icmp ugt i64 %7, 4611686018427387903
  br i1 %8, label %9, label %10
9:
  call void @fail(ptr noundef @"??_C@_0BA@HDMKKBJC@out?5of?5memory?3?5?$AA@", ptr noundef @"??_C@_0CN@NMLHAOBG@an?5object?5is?5too?5large?5for?5the?5a@") #9
  unreachable
10:
  %11 = load i64, ptr %3, align 8
  %12 = call i64 @size_with_header(i64 noundef %11)
  store i64 %12, ptr %5, align 8
  %13 = load i64, ptr %5, align 8
  %14 = load ptr, ptr getelementptr inbounds nuw (%struct.anon.0, ptr @heap, i32 0, i32 4), align 8
  %15 = ptrtoint ptr %14 to i64
  %16 = call align 8 ptr @llvm.threadlocal.address.p0(ptr align 8 @thread)
  %17 = getelementptr inbounds nuw %struct.anon, ptr %16, i32 0, i32 0
  %18 = load ptr, ptr %17, align 8
  %19 = ptrtoint ptr %18 to i64
  %20 = sub i64 %15, %19
  %21 = icmp ugt i64 %13, %20
  br i1 %21, label %31, label %22
22:
  %23 = load i64, ptr getelementptr inbounds nuw (%struct.anon.0, ptr @heap, i32 0, i32 8), align 8
  %24 = icmp ne i64 %23, 0
  br i1 %24, label %25, label %33
25:
  %26 = load i64, ptr getelementptr inbounds nuw (%struct.anon.0, ptr @heap, i32 0, i32 9), align 8
  %27 = add i64 %26, 1
  store i64 %27, ptr getelementptr inbounds nuw (%struct.anon.0, ptr @heap, i32 0, i32 9), align 8
  %28 = load i64, ptr getelementptr inbounds nuw (%struct.anon.0, ptr @heap, i32 0, i32 8), align 8
  %29 = urem i64 %27, %28
  %30 = icmp eq i64 %29, 0
  br i1 %30, label %31, label %33
31:
  %32 = load i64, ptr %5, align 8
  call void @collect(i64 noundef %32)
  br label %33
33:
  %34 = call align 8 ptr @llvm.threadlocal.address.p0(ptr align 8 @thread)
  %35 = getelementptr inbounds nuw %struct.anon, ptr %34, i32 0, i32 0
  %36 = load ptr, ptr %35, align 8
  %37 = load ptr, ptr getelementptr inbounds nuw (%struct.anon.0, ptr @heap, i32 0, i32 4), align 8
  %38 = call align 8 ptr @llvm.threadlocal.address.p0(ptr align 8 @thread)
  %39 = getelementptr inbounds nuw %struct.anon, ptr %38, i32 0, i32 0
  %40 = load ptr, ptr %39, align 8
  %41 = ptrtoint ptr %37 to i64
  %42 = ptrtoint ptr %40 to i64
  %43 = sub i64 %41, %42
  %44 = load i64, ptr %5, align 8
  %45 = load i64, ptr getelementptr inbounds nuw (%struct.anon.0, ptr @heap, i32 0, i32 8), align 8
  %46 = icmp ne i64 %45, 0
  %47 = zext i1 %46 to i64
  %48 = select i1 %46, i32 0, i32 16384
  %49 = sext i32 %48 to i64
  %50 = add i64 %44, %49
  %51 = call i64 @least(i64 noundef %50, i64 noundef %43)
  %52 = getelementptr inbounds nuw i8, ptr %36, i64 %51
  store ptr %52, ptr %6, align 8
  %53 = call align 8 ptr @llvm.threadlocal.address.p0(ptr align 8 @thread)
  %54 = getelementptr inbounds nuw %struct.anon, ptr %53, i32 0, i32 1
  %55 = load ptr, ptr %54, align 8
  %56 = load ptr, ptr %6, align 8
  %57 = call align 8 ptr @llvm.threadlocal.address.p0(ptr align 8 @thread)
  %58 = getelementptr inbounds nuw %struct.anon, ptr %57, i32 0, i32 1
  %59 = load ptr, ptr %58, align 8
  %60 = ptrtoint ptr %56 to i64
  %61 = ptrtoint ptr %59 to i64
  %62 = sub i64 %60, %61
  call void @llvm.memset.p0.i64(ptr align 1 %55, i8 0, i64 %62, i1 false)
  %63 = load ptr, ptr %6, align 8
  %64 = call align 8 ptr @llvm.threadlocal.address.p0(ptr align 8 @thread)
  %65 = getelementptr inbounds nuw %struct.anon, ptr %64, i32 0, i32 1
  store ptr %63, ptr %65, align 8
  %66 = load i64, ptr %5, align 8
  %67 = load ptr, ptr %4, align 8
  %68 = call ptr @place_object(ptr noundef %67, i64 noundef %66)
  ret ptr %68
}
define dso_local void @landfall_gc_collect() #0 {
  call void @claim_heap()
  call void @collect(i64 noundef 0)
  ret void
}
define internal void @claim_heap() #0 {
  %1 = alloca i8, align 1
  %2 = alloca i8, align 1
  %3 = alloca i64, align 8
  %4 = call align 8 ptr @llvm.threadlocal.address.p0(ptr align 8 @thread)
  %5 = getelementptr inbounds nuw %struct.anon, ptr %4, i32 0, i32 2
  %6 = load i8, ptr %5, align 8, !range !7, !noundef !8
  %7 = trunc i8 %6 to i1
  br i1 %7, label %8, label %9
8:
  br label %31
9:
  store i8 1, ptr %1, align 1
  %10 = load i8, ptr %1, align 1
  %11 = atomicrmw xchg ptr @heap, i8 %10 seq_cst, align 8
  store i8 %11, ptr %2, align 1
  %12 = load i8, ptr %2, align 1, !range !7, !noundef !8
  %13 = trunc i8 %12 to i1
  br i1 %13, label %14, label %15
14:
  call void @fail(ptr noundef @"??_C@_0DM@EGIEEMI@a?5second?5thread?5used?5the?5collect@", ptr noundef @"??_C@_00CNPNBAHC@?$AA@") #9
  unreachable
15:
  %16 = call align 8 ptr @llvm.threadlocal.address.p0(ptr align 8 @thread)
  %17 = getelementptr inbounds nuw %struct.anon, ptr %16, i32 0, i32 2
  store i8 1, ptr %17, align 8
  %18 = call i64 @setting(ptr noundef @"??_C@_0BD@HFEDLIOK@LANDFALL_GC_STRESS?$AA@")
  store i64 %18, ptr getelementptr inbounds nuw (%struct.anon.0, ptr @heap, i32 0, i32 8), align 8
  %19 = call i64 @setting(ptr noundef @"??_C@_0BC@PPKILNJL@LANDFALL_GC_LIMIT?$AA@")
  store i64 %19, ptr %3, align 8
  %20 = load i64, ptr %3, align 8
  %21 = icmp ne i64 %20, 0
  br i1 %21, label %22, label %28
22:
  %23 = load i64, ptr %3, align 8
  %24 = icmp ult i64 %23, 17592186044415
  br i1 %24, label %25, label %28
25:
  %26 = load i64, ptr %3, align 8
  %27 = mul i64 %26, 1048576
  br label %29
28:
  br label %29
29:
  %30 = phi i64 [ %27, %25 ], [ -1, %28 ]
  store i64 %30, ptr getelementptr inbounds nuw (%struct.anon.0, ptr @heap, i32 0, i32 7), align 8
  br label %31
31:
  ret void
}
define internal void @collect(i64 noundef %0) #0 {
  %2 = alloca i64, align 8
  %3 = alloca ptr, align 8
  %4 = alloca i64, align 8
  %5 = alloca %struct.Space, align 8
  %6 = alloca %struct.Copying, align 8
  %7 = alloca i64, align 8
  %8 = alloca ptr, align 8
  %9 = alloca ptr, align 8
  %10 = alloca i64, align 8
  %11 = alloca i64, align 8
  %12 = alloca %struct.Space, align 8
  %13 = alloca i64, align 8
  store i64 %0, ptr %2, align 8
  store ptr @"??_C@_0DA@MMHFIJAN@the?5live?5objects?5would?5exceed?5LA@", ptr %3, align 8
  %14 = load i64, ptr %2, align 8
  %15 = load i64, ptr getelementptr inbounds nuw (%struct.anon.0, ptr @heap, i32 0, i32 7), align 8
  %16 = icmp ugt i64 %14, %15
  br i1 %16, label %17, label %19
17:
  %18 = load ptr, ptr %3, align 8
  call void @fail(ptr noundef @"??_C@_0BA@HDMKKBJC@out?5of?5memory?3?5?$AA@", ptr noundef %18) #9
  unreachable
19:
  %20 = call align 8 ptr @llvm.threadlocal.address.p0(ptr align 8 @thread)
  %21 = getelementptr inbounds nuw %struct.anon, ptr %20, i32 0, i32 0
  %22 = load ptr, ptr %21, align 8
  %23 = ptrtoint ptr %22 to i64
  %24 = load ptr, ptr getelementptr inbounds nuw (%struct.anon.0, ptr @heap, i32 0, i32 1), align 8
  %25 = ptrtoint ptr %24 to i64
  %26 = sub i64 %23, %25
  store i64 %26, ptr %4, align 8
  %27 = load i64, ptr getelementptr inbounds nuw (%struct.anon.0, ptr @heap, i32 0, i32 8), align 8
  %28 = icmp ne i64 %27, 0
  br i1 %28, label %29, label %32
29:
  %30 = load i64, ptr %4, align 8
  %31 = mul i64 2, %30
  br label %34
32:
  %33 = load i64, ptr %4, align 8
  br label %34
34:
  %35 = phi i64 [ %31, %29 ], [ %33, %32 ]
  %36 = load i64, ptr %2, align 8
  %37 = add i64 %35, %36
  call void @next_space(ptr dead_on_unwind writable sret(%struct.Space) align 8 %5, i64 noundef %37)
  %38 = getelementptr inbounds nuw %struct.Copying, ptr %6, i32 0, i32 0
  call void @llvm.memcpy.p0.p0.i64(ptr align 8 %38, ptr align 8 getelementptr inbounds nuw (%struct.anon.0, ptr @heap, i32 0, i32 1), i64 16, i1 false)
  %39 = getelementptr inbounds nuw %struct.Copying, ptr %6, i32 0, i32 1
  %40 = getelementptr inbounds nuw %struct.Space, ptr %5, i32 0, i32 0
  %41 = load ptr, ptr %40, align 8
  store ptr %41, ptr %39, align 8
  %42 = getelementptr inbounds nuw %struct.Copying, ptr %6, i32 0, i32 2
  store i64 0, ptr %42, align 8
  call void @landfall_gc_visit_stack(ptr noundef @forward, ptr noundef %6)
  store i64 0, ptr %7, align 8
  br label %43
43:
  %44 = load i64, ptr %7, align 8
  %45 = load i64, ptr getelementptr inbounds nuw (%struct.anon.0, ptr @heap, i32 0, i32 6), align 8
  %46 = icmp ult i64 %44, %45
  br i1 %46, label %47, label %61
47:
  %48 = load ptr, ptr getelementptr inbounds nuw (%struct.anon.0, ptr @heap, i32 0, i32 5), align 8
  %49 = load i64, ptr %7, align 8
  %50 = getelementptr inbounds nuw ptr, ptr %48, i64 %49
  %51 = load ptr, ptr %50, align 8
  %52 = load ptr, ptr %51, align 8
  %53 = call ptr @forward(ptr noundef %52, ptr noundef %6)
  %54 = load ptr, ptr getelementptr inbounds nuw (%struct.anon.0, ptr @heap, i32 0, i32 5), align 8
  %55 = load i64, ptr %7, align 8
  %56 = getelementptr inbounds nuw ptr, ptr %54, i64 %55
  %57 = load ptr, ptr %56, align 8
  store ptr %53, ptr %57, align 8
  br label %58
58:
  %59 = load i64, ptr %7, align 8
  %60 = add i64 %59, 1
  store i64 %60, ptr %7, align 8
  br label %43, !llvm.loop !16
61:
  %62 = getelementptr inbounds nuw %struct.Space, ptr %5, i32 0, i32 0
  %63 = load ptr, ptr %62, align 8
  store ptr %63, ptr %8, align 8
  br label %64
64:
  %65 = load ptr, ptr %8, align 8
  %66 = getelementptr inbounds nuw %struct.Copying, ptr %6, i32 0, i32 1
  %67 = load ptr, ptr %66, align 8
  %68 = icmp ult ptr %65, %67
  br i1 %68, label %69, label %91
69:
  %70 = load ptr, ptr %8, align 8
  store ptr %70, ptr %9, align 8
  %71 = load ptr, ptr %9, align 8
  %72 = getelementptr inbounds nuw %struct.Header, ptr %71, i32 0, i32 0
  %73 = load ptr, ptr %72, align 8
  %74 = icmp ne ptr %73, null
  br i1 %74, label %75, label %77
75:
  %76 = load ptr, ptr %9, align 8
  call void @forward_fields(ptr noundef %76, ptr noundef %6)
  br label %77
77:
  %78 = load ptr, ptr %9, align 8
  %79 = getelementptr inbounds nuw %struct.Header, ptr %78, i32 0, i32 0
  %80 = load ptr, ptr %79, align 8
  %81 = icmp ne ptr %80, null
  br i1 %81, label %82, label %86
82:
  %83 = load ptr, ptr %9, align 8
  %84 = getelementptr inbounds nuw %struct.Header, ptr %83, i32 0, i32 1
  %85 = load i64, ptr %84, align 8
  br label %87
86:
  br label %87
87:
  %88 = phi i64 [ %85, %82 ], [ 8, %86 ]
  %89 = load ptr, ptr %8, align 8
  %90 = getelementptr inbounds nuw i8, ptr %89, i64 %88
  store ptr %90, ptr %8, align 8
  br label %64, !llvm.loop !17
91:
  %92 = getelementptr inbounds nuw %struct.Copying, ptr %6, i32 0, i32 1
  %93 = load ptr, ptr %92, align 8
  %94 = getelementptr inbounds nuw %struct.Space, ptr %5, i32 0, i32 0
  %95 = load ptr, ptr %94, align 8
  %96 = ptrtoint ptr %93 to i64
  %97 = ptrtoint ptr %95 to i64
  %98 = sub i64 %96, %97
  store i64 %98, ptr %10, align 8
  %99 = load i64, ptr %10, align 8
  %100 = load i64, ptr %2, align 8
  %101 = add i64 %99, %100
  store i64 %101, ptr %11, align 8
  %102 = load i64, ptr %11, align 8
  %103 = load i64, ptr getelementptr inbounds nuw (%struct.anon.0, ptr @heap, i32 0, i32 7), align 8
  %104 = icmp ugt i64 %102, %103
  br i1 %104, label %105, label %107
105:
  %106 = load ptr, ptr %3, align 8
  call void @fail(ptr noundef @"??_C@_0BA@HDMKKBJC@out?5of?5memory?3?5?$AA@", ptr noundef %106) #9
  unreachable
107:
  call void @llvm.memcpy.p0.p0.i64(ptr align 8 %12, ptr align 8 getelementptr inbounds nuw (%struct.anon.0, ptr @heap, i32 0, i32 1), i64 16, i1 false)
  call void @retire(ptr dead_on_return noundef %12)
  call void @llvm.memcpy.p0.p0.i64(ptr align 8 getelementptr inbounds nuw (%struct.anon.0, ptr @heap, i32 0, i32 1), ptr align 8 %5, i64 16, i1 false)
  %108 = load i64, ptr getelementptr inbounds nuw (%struct.anon.0, ptr @heap, i32 0, i32 10), align 8
  %109 = add i64 %108, 1
  store i64 %109, ptr getelementptr inbounds nuw (%struct.anon.0, ptr @heap, i32 0, i32 10), align 8
  %110 = load i64, ptr getelementptr inbounds nuw (%struct.anon.0, ptr @heap, i32 0, i32 7), align 8
  %111 = load i64, ptr %11, align 8
  %112 = sub i64 %110, %111
  %113 = load i64, ptr %10, align 8
  %114 = mul i64 2, %113
  %115 = call i64 @least(i64 noundef %114, i64 noundef %112)
  %116 = call i64 @greatest(i64 noundef 4194304, i64 noundef %115)
  store i64 %116, ptr %13, align 8
  %117 = getelementptr inbounds nuw %struct.Space, ptr %5, i32 0, i32 0
  %118 = load ptr, ptr %117, align 8
  %119 = load i64, ptr %11, align 8
  %120 = getelementptr inbounds nuw i8, ptr %118, i64 %119
  %121 = getelementptr inbounds nuw %struct.Space, ptr %5, i32 0, i32 1
  %122 = load i64, ptr %121, align 8
  %123 = load i64, ptr %11, align 8
  %124 = sub i64 %122, %123
  %125 = load i64, ptr %13, align 8
  %126 = call i64 @least(i64 noundef %125, i64 noundef %124)
  %127 = getelementptr inbounds nuw i8, ptr %120, i64 %126
  store ptr %127, ptr getelementptr inbounds nuw (%struct.anon.0, ptr @heap, i32 0, i32 4), align 8
  %128 = getelementptr inbounds nuw %struct.Copying, ptr %6, i32 0, i32 1
  %129 = load ptr, ptr %128, align 8
  %130 = call align 8 ptr @llvm.threadlocal.address.p0(ptr align 8 @thread)
  %131 = getelementptr inbounds nuw %struct.anon, ptr %130, i32 0, i32 1
  store ptr %129, ptr %131, align 8
  %132 = call align 8 ptr @llvm.threadlocal.address.p0(ptr align 8 @thread)
  %133 = getelementptr inbounds nuw %struct.anon, ptr %132, i32 0, i32 0
  store ptr %129, ptr %133, align 8
  ret void
}
define dso_local void @landfall_gc_add_root(ptr noundef %0) #0 {
  %2 = alloca ptr, align 8
  store ptr %0, ptr %2, align 8
  call void @claim_heap()
  %3 = load i64, ptr getelementptr inbounds nuw (%struct.anon.0, ptr @heap, i32 0, i32 6), align 8
  %4 = load ptr, ptr getelementptr inbounds nuw (%struct.anon.0, ptr @heap, i32 0, i32 5), align 8
  %5 = call ptr @with_room(ptr noundef %4, i64 noundef %3, i64 noundef 8)
  store ptr %5, ptr getelementptr inbounds nuw (%struct.anon.0, ptr @heap, i32 0, i32 5), align 8
  %6 = load ptr, ptr %2, align 8
  %7 = load ptr, ptr getelementptr inbounds nuw (%struct.anon.0, ptr @heap, i32 0, i32 5), align 8
  %8 = load i64, ptr getelementptr inbounds nuw (%struct.anon.0, ptr @heap, i32 0, i32 6), align 8
  %9 = add i64 %8, 1
  store i64 %9, ptr getelementptr inbounds nuw (%struct.anon.0, ptr @heap, i32 0, i32 6), align 8
  %10 = getelementptr inbounds nuw ptr, ptr %7, i64 %8
  store ptr %6, ptr %10, align 8
  ret void
}
define internal ptr @with_room(ptr noundef %0, i64 noundef %1, i64 noundef %2) #0 {
  %4 = alloca i64, align 8
  %5 = alloca i64, align 8
  %6 = alloca ptr, align 8
  %7 = alloca i8, align 1
  store i64 %2, ptr %4, align 8
  store i64 %1, ptr %5, align 8
  store ptr %0, ptr %6, align 8
  %8 = load ptr, ptr %6, align 8
  %9 = icmp ne ptr %8, null
  br i1 %9, label %10, label %22
10:
  %11 = load i64, ptr %5, align 8
  %12 = icmp uge i64 %11, 64
  br i1 %12, label %13, label %20
13:
  %14 = load i64, ptr %5, align 8
  %15 = load i64, ptr %5, align 8
  %16 = sub i64 %15, 1
  %17 = and i64 %14, %16
  %18 = icmp ne i64 %17, 0
  %19 = xor i1 %18, true
  br label %20
20:
  %21 = phi i1 [ false, %10 ], [ %19, %13 ]
  br label %22
22:
  %23 = phi i1 [ true, %3 ], [ %21, %20 ]
  %24 = zext i1 %23 to i8
  store i8 %24, ptr %7, align 1
  %25 = load i8, ptr %7, align 1, !range !7, !noundef !8
  %26 = trunc i8 %25 to i1
  br i1 %26, label %27, label %42
27:
  %28 = load i64, ptr %5, align 8
  %29 = icmp ult i64 %28, 64
  br i1 %29, label %30, label %31
30:
  br label %34
31:
  %32 = load i64, ptr %5, align 8
  %33 = mul i64 2, %32
  br label %34
34:
  %35 = phi i64 [ 64, %30 ], [ %33, %31 ]
  %36 = load i64, ptr %4, align 8
  %37 = mul i64 %35, %36
  %38 = load ptr, ptr %6, align 8
  %39 = call ptr @realloc(ptr noundef %38, i64 noundef %37) #10
  store ptr %39, ptr %6, align 8
  %40 = icmp ne ptr %39, null
  br i1 %40, label %42, label %41
41:
  call void @fail(ptr noundef @"??_C@_0BA@HDMKKBJC@out?5of?5memory?3?5?$AA@", ptr noundef @"??_C@_0CN@KJOJIHGH@there?5is?5none?5for?5the?5collector?8@") #9
  unreachable
42:
  %43 = load ptr, ptr %6, align 8
  ret ptr %43
}
define dso_local void @landfall_gc_remove_root(ptr noundef %0) #0 {
  %2 = alloca ptr, align 8
  %3 = alloca i64, align 8
  store ptr %0, ptr %2, align 8
  call void @claim_heap()
  %4 = load i64, ptr getelementptr inbounds nuw (%struct.anon.0, ptr @heap, i32 0, i32 6), align 8
  store i64 %4, ptr %3, align 8
  br label %5
5:
  %6 = load i64, ptr %3, align 8
  %7 = add i64 %6, -1
  store i64 %7, ptr %3, align 8
  %8 = icmp ugt i64 %6, 0
  br i1 %8, label %9, label %26
9:
  %10 = load ptr, ptr getelementptr inbounds nuw (%struct.anon.0, ptr @heap, i32 0, i32 5), align 8
  %11 = load i64, ptr %3, align 8
  %12 = getelementptr inbounds nuw ptr, ptr %10, i64 %11
  %13 = load ptr, ptr %12, align 8
  %14 = load ptr, ptr %2, align 8
  %15 = icmp eq ptr %13, %14
  br i1 %15, label %16, label %25
16:
  %17 = load ptr, ptr getelementptr inbounds nuw (%struct.anon.0, ptr @heap, i32 0, i32 5), align 8
  %18 = load i64, ptr getelementptr inbounds nuw (%struct.anon.0, ptr @heap, i32 0, i32 6), align 8
  %19 = add i64 %18, -1
  store i64 %19, ptr getelementptr inbounds nuw (%struct.anon.0, ptr @heap, i32 0, i32 6), align 8
  %20 = getelementptr inbounds nuw ptr, ptr %17, i64 %19
  %21 = load ptr, ptr %20, align 8
  %22 = load ptr, ptr getelementptr inbounds nuw (%struct.anon.0, ptr @heap, i32 0, i32 5), align 8
  %23 = load i64, ptr %3, align 8
  %24 = getelementptr inbounds nuw ptr, ptr %22, i64 %23
  store ptr %21, ptr %24, align 8
  ret void
25:
  br label %5, !llvm.loop !18
26:
  call void @fail(ptr noundef @"??_C@_0DM@NMHAECLK@landfall_gc_remove_root?5was?5give@", ptr noundef @"??_C@_00CNPNBAHC@?$AA@") #9
  unreachable
}
define internal void @fail(ptr noundef %0, ptr noundef %1) #6 {
  %3 = alloca ptr, align 8
  %4 = alloca ptr, align 8
  %5 = alloca [4 x ptr], align 16
  %6 = alloca i32, align 4
  store ptr %1, ptr %3, align 8
  store ptr %0, ptr %4, align 8
  %7 = call i32 @fflush(ptr noundef null)
  store ptr @"??_C@_0O@JPIBABJM@landfall?5gc?3?5?$AA@", ptr %5, align 8
  %8 = getelementptr inbounds ptr, ptr %5, i64 1
  %9 = load ptr, ptr %4, align 8
  store ptr %9, ptr %8, align 8
  %10 = getelementptr inbounds ptr, ptr %5, i64 2
  %11 = load ptr, ptr %3, align 8
  store ptr %11, ptr %10, align 8
  %12 = getelementptr inbounds ptr, ptr %5, i64 3
  store ptr @"??_C@_01EEMJAFIK@?6?$AA@", ptr %12, align 8
  store i32 0, ptr %6, align 4
  br label %13
13:
  %14 = load i32, ptr %6, align 4
  %15 = icmp slt i32 %14, 4
  br i1 %15, label %16, label %26
16:
  %17 = call ptr @__acrt_iob_func(i32 noundef 2)
  %18 = load i32, ptr %6, align 4
  %19 = sext i32 %18 to i64
  %20 = getelementptr inbounds [4 x ptr], ptr %5, i64 0, i64 %19
  %21 = load ptr, ptr %20, align 8
  %22 = call i32 @fputs(ptr noundef %21, ptr noundef %17)
  br label %23
23:
  %24 = load i32, ptr %6, align 4
  %25 = add nsw i32 %24, 1
  store i32 %25, ptr %6, align 4
  br label %13, !llvm.loop !19
26:
  %27 = call ptr @__acrt_iob_func(i32 noundef 2)
  %28 = call i32 @fflush(ptr noundef %27)
  call void @_Exit(i32 noundef 71) #9
  unreachable
}
define internal void @find_tables() #0 {
  %1 = alloca i64, align 8
  %2 = alloca i64, align 8
  store i64 0, ptr %1, align 8
  br label %3
3:
  %4 = load i64, ptr %1, align 8
  %5 = load i64, ptr @table_count, align 8
  %6 = icmp ult i64 %4, %5
  br i1 %6, label %7, label %24
7:
  %8 = load ptr, ptr @tables, align 8
  %9 = load i64, ptr %1, align 8
  %10 = getelementptr inbounds nuw %struct.Table, ptr %8, i64 %9
  %11 = getelementptr inbounds nuw %struct.Table, ptr %10, i32 0, i32 0
  %12 = getelementptr inbounds nuw %struct.Image, ptr %11, i32 0, i32 0
  %13 = load i64, ptr %12, align 8
  %14 = icmp ne i64 %13, 0
  %15 = xor i1 %14, true
  %16 = load ptr, ptr @tables, align 8
  %17 = load i64, ptr %1, align 8
  %18 = getelementptr inbounds nuw %struct.Table, ptr %16, i64 %17
  %19 = getelementptr inbounds nuw %struct.Table, ptr %18, i32 0, i32 3
  %20 = zext i1 %15 to i8
  store i8 %20, ptr %19, align 8
  br label %21
21:
  %22 = load i64, ptr %1, align 8
  %23 = add i64 %22, 1
  store i64 %23, ptr %1, align 8
  br label %3, !llvm.loop !20
24:
  call void @list_images()
  %25 = load i64, ptr @table_count, align 8
  store i64 %25, ptr %2, align 8
  br label %26
26:
  %27 = load i64, ptr %2, align 8
  %28 = add i64 %27, -1
  store i64 %28, ptr %2, align 8
  %29 = icmp ugt i64 %27, 0
  br i1 %29, label %30, label %40
30:
  %31 = load ptr, ptr @tables, align 8
  %32 = load i64, ptr %2, align 8
  %33 = getelementptr inbounds nuw %struct.Table, ptr %31, i64 %32
  %34 = getelementptr inbounds nuw %struct.Table, ptr %33, i32 0, i32 3
  %35 = load i8, ptr %34, align 8, !range !7, !noundef !8
  %36 = trunc i8 %35 to i1
  br i1 %36, label %39, label %37
37:
  %38 = load i64, ptr %2, align 8
  call void @drop_table(i64 noundef %38)
  br label %39
39:
  br label %26, !llvm.loop !21
40:
  ret void
}
define internal ptr @index_object(ptr noundef %0) #0 {
  %2 = alloca ptr, align 8
  %3 = alloca ptr, align 8
  %4 = alloca ptr, align 8
  %5 = alloca i32, align 4
  %6 = alloca i64, align 8
  %7 = alloca ptr, align 8
  %8 = alloca %struct.Site, align 8
  %9 = alloca i64, align 8
  store ptr %0, ptr %2, align 8
  %10 = load ptr, ptr %2, align 8
  %11 = getelementptr inbounds nuw %struct.MapHeader, ptr %10, i32 0, i32 0
  %12 = load i8, ptr %11, align 4
  %13 = zext i8 %12 to i32
  %14 = icmp ne i32 %13, 3
  br i1 %14, label %15, label %16
15:
  call void @fail(ptr noundef @"??_C@_0CO@GGDPLBGH@a?5stack?5map?5is?5not?5in?5version?53?5@", ptr noundef @"??_C@_00CNPNBAHC@?$AA@") #9
  unreachable
16:
  %17 = load ptr, ptr %2, align 8
  %18 = getelementptr inbounds %struct.MapHeader, ptr %17, i64 1
  store ptr %18, ptr %3, align 8
  %19 = load ptr, ptr %3, align 8
  %20 = load ptr, ptr %2, align 8
  %21 = getelementptr inbounds nuw %struct.MapHeader, ptr %20, i32 0, i32 2
  %22 = load i32, ptr %21, align 4
  %23 = zext i32 %22 to i64
  %24 = getelementptr inbounds nuw %struct.MapFunction, ptr %19, i64 %23
  %25 = load ptr, ptr %2, align 8
  %26 = getelementptr inbounds nuw %struct.MapHeader, ptr %25, i32 0, i32 3
  %27 = load i32, ptr %26, align 4
  %28 = zext i32 %27 to i64
  %29 = mul i64 8, %28
  %30 = getelementptr inbounds nuw i8, ptr %24, i64 %29
  store ptr %30, ptr %4, align 8
  store i32 0, ptr %5, align 4
  br label %31
31:
  %32 = load i32, ptr %5, align 4
  %33 = load ptr, ptr %2, align 8
  %34 = getelementptr inbounds nuw %struct.MapHeader, ptr %33, i32 0, i32 2
  %35 = load i32, ptr %34, align 4
  %36 = icmp ult i32 %32, %35
  br i1 %36, label %37, label %100
37:
  %38 = load ptr, ptr %3, align 8
  %39 = load i32, ptr %5, align 4
  %40 = zext i32 %39 to i64
  %41 = getelementptr inbounds nuw %struct.MapFunction, ptr %38, i64 %40
  %42 = getelementptr inbounds nuw %struct.MapFunction, ptr %41, i32 0, i32 2
  %43 = load i64, ptr %42, align 8
  store i64 %43, ptr %6, align 8
  br label %44
44:
  %45 = load i64, ptr %6, align 8
  %46 = icmp ugt i64 %45, 0
  br i1 %46, label %47, label %96
47:
  %48 = load ptr, ptr %4, align 8
  store ptr %48, ptr %7, align 8
  %49 = load ptr, ptr %7, align 8
  %50 = call zeroext i1 @is_safepoint(ptr noundef %49)
  br i1 %50, label %51, label %73
51:
  %52 = load i64, ptr @site_count, align 8
  %53 = load ptr, ptr @sites, align 8
  %54 = call ptr @with_room(ptr noundef %53, i64 noundef %52, i64 noundef 16)
  store ptr %54, ptr @sites, align 8
  %55 = load ptr, ptr @sites, align 8
  %56 = load i64, ptr @site_count, align 8
  %57 = add i64 %56, 1
  store i64 %57, ptr @site_count, align 8
  %58 = getelementptr inbounds nuw %struct.Site, ptr %55, i64 %56
  %59 = getelementptr inbounds nuw %struct.Site, ptr %8, i32 0, i32 0
  %60 = load ptr, ptr %3, align 8
  %61 = load i32, ptr %5, align 4
  %62 = zext i32 %61 to i64
  %63 = getelementptr inbounds nuw %struct.MapFunction, ptr %60, i64 %62
  %64 = getelementptr inbounds nuw %struct.MapFunction, ptr %63, i32 0, i32 0
  %65 = load i64, ptr %64, align 8
  %66 = load ptr, ptr %7, align 8
  %67 = getelementptr inbounds nuw %struct.Record, ptr %66, i32 0, i32 1
  %68 = load i32, ptr %67, align 8
  %69 = zext i32 %68 to i64
  %70 = add i64 %65, %69
  store i64 %70, ptr %59, align 8
  %71 = getelementptr inbounds nuw %struct.Site, ptr %8, i32 0, i32 1
  %72 = load ptr, ptr %7, align 8
  store ptr %72, ptr %71, align 8
  call void @llvm.memcpy.p0.p0.i64(ptr align 8 %58, ptr align 8 %8, i64 16, i1 false)
  br label %73
73:
  %74 = load ptr, ptr %7, align 8
  %75 = getelementptr inbounds nuw %struct.Record, ptr %74, i32 0, i32 3
  %76 = load i16, ptr %75, align 2
  %77 = zext i16 %76 to i64
  %78 = mul i64 %77, 12
  %79 = add i64 16, %78
  %80 = call i64 @padded(i64 noundef %79)
  %81 = load ptr, ptr %4, align 8
  %82 = getelementptr inbounds nuw i8, ptr %81, i64 %80
  store ptr %82, ptr %4, align 8
  %83 = load ptr, ptr %4, align 8
  %84 = getelementptr inbounds i16, ptr %83, i64 1
  %85 = load i16, ptr %84, align 2
  %86 = zext i16 %85 to i64
  store i64 %86, ptr %9, align 8
  %87 = load i64, ptr %9, align 8
  %88 = mul i64 4, %87
  %89 = add i64 4, %88
  %90 = call i64 @padded(i64 noundef %89)
  %91 = load ptr, ptr %4, align 8
  %92 = getelementptr inbounds nuw i8, ptr %91, i64 %90
  store ptr %92, ptr %4, align 8
  br label %93
93:
  %94 = load i64, ptr %6, align 8
  %95 = add i64 %94, -1
  store i64 %95, ptr %6, align 8
  br label %44, !llvm.loop !22
96:
  br label %97
97:
  %98 = load i32, ptr %5, align 4
  %99 = add i32 %98, 1
  store i32 %99, ptr %5, align 4
  br label %31, !llvm.loop !23
100:
  %101 = load ptr, ptr %4, align 8
  ret ptr %101
}
declare dso_local void @qsort(ptr noundef, i64 noundef, i64 noundef, ptr noundef) #3
define internal i32 @compare_sites(ptr noundef %0, ptr noundef %1) #0 {
  %3 = alloca ptr, align 8
  %4 = alloca ptr, align 8
  %5 = alloca i64, align 8
  %6 = alloca i64, align 8
  store ptr %1, ptr %3, align 8
  store ptr %0, ptr %4, align 8
  %7 = load ptr, ptr %4, align 8
  %8 = getelementptr inbounds nuw %struct.Site, ptr %7, i32 0, i32 0
  %9 = load i64, ptr %8, align 8
  store i64 %9, ptr %5, align 8
  %10 = load ptr, ptr %3, align 8
  %11 = getelementptr inbounds nuw %struct.Site, ptr %10, i32 0, i32 0
  %12 = load i64, ptr %11, align 8
  store i64 %12, ptr %6, align 8
  %13 = load i64, ptr %5, align 8
  %14 = load i64, ptr %6, align 8
  %15 = icmp ugt i64 %13, %14
  %16 = zext i1 %15 to i32
  %17 = load i64, ptr %5, align 8
  %18 = load i64, ptr %6, align 8
  %19 = icmp ult i64 %17, %18
  %20 = zext i1 %19 to i32
  %21 = sub nsw i32 %16, %20
  ret i32 %21
}
define internal void @list_images() #0 {
  %1 = alloca i32, align 4
  %2 = alloca i64, align 8
  br label %3
3:
  %4 = load i32, ptr @list_images.room, align 4
  %5 = load ptr, ptr @list_images.modules, align 8
  %6 = call ptr @GetCurrentProcess()
  %7 = call i32 @K32EnumProcessModules(ptr noundef %6, ptr noundef %5, i32 noundef %4, ptr noundef %1)
  %8 = icmp ne i32 %7, 0
  br i1 %8, label %10, label %9
9:
  call void @fail(ptr noundef @"??_C@_0BI@GEAOGBEI@cannot?5list?5the?5modules?$AA@", ptr noundef @"??_C@_00CNPNBAHC@?$AA@") #9
  unreachable
10:
  %11 = load i32, ptr %1, align 4
  %12 = load i32, ptr @list_images.room, align 4
  %13 = icmp ule i32 %11, %12
  br i1 %13, label %14, label %15
14:
  br label %23
15:
  %16 = load i32, ptr %1, align 4
  store i32 %16, ptr @list_images.room, align 4
  %17 = zext i32 %16 to i64
  %18 = load ptr, ptr @list_images.modules, align 8
  %19 = call ptr @realloc(ptr noundef %18, i64 noundef %17) #10
  store ptr %19, ptr @list_images.modules, align 8
  %20 = icmp ne ptr %19, null
  br i1 %20, label %22, label %21
21:
  call void @fail(ptr noundef @"??_C@_0BA@HDMKKBJC@out?5of?5memory?3?5?$AA@", ptr noundef @"??_C@_0CI@CFKHAJJD@there?5is?5none?5for?5a?5list?5of?5the?5@") #9
  unreachable
22:
  br label %3
23:
  store i64 0, ptr %2, align 8
  br label %24
24:
  %25 = load i64, ptr %2, align 8
  %26 = load i32, ptr %1, align 4
  %27 = zext i32 %26 to i64
  %28 = udiv i64 %27, 8
  %29 = icmp ult i64 %25, %28
  br i1 %29, label %30, label %38
30:
  %31 = load ptr, ptr @list_images.modules, align 8
  %32 = load i64, ptr %2, align 8
  %33 = getelementptr inbounds nuw ptr, ptr %31, i64 %32
  %34 = load ptr, ptr %33, align 8
  call void @visit_module(ptr noundef %34)
  br label %35
35:
  %36 = load i64, ptr %2, align 8
  %37 = add i64 %36, 1
  store i64 %37, ptr %2, align 8
  br label %24, !llvm.loop !24
38:
  ret void
}
declare dso_local i32 @K32EnumProcessModules(ptr noundef, ptr noundef, i32 noundef, ptr noundef) #3
declare dllimport ptr @GetCurrentProcess() #3
declare dso_local ptr @realloc(ptr noundef, i64 noundef) #7
define internal void @visit_module(ptr noundef %0) #0 {
  %2 = alloca ptr, align 8
  %3 = alloca ptr, align 8
  %4 = alloca %struct.Image, align 8
  %5 = alloca %struct.Image, align 8
  %6 = alloca %struct.Image, align 8
  %7 = alloca ptr, align 8
  %8 = alloca i64, align 8
  %9 = alloca %struct.Image, align 8
  store ptr %0, ptr %2, align 8
  %10 = load ptr, ptr %2, align 8
  %11 = load ptr, ptr %2, align 8
  %12 = getelementptr inbounds nuw %struct._IMAGE_DOS_HEADER, ptr %11, i32 0, i32 18
  %13 = load i32, ptr %12, align 2
  %14 = sext i32 %13 to i64
  %15 = getelementptr inbounds i8, ptr %10, i64 %14
  store ptr %15, ptr %3, align 8
  %16 = getelementptr inbounds nuw %struct.Image, ptr %4, i32 0, i32 0
  %17 = load ptr, ptr %2, align 8
  %18 = ptrtoint ptr %17 to i64
  store i64 %18, ptr %16, align 8
  %19 = getelementptr inbounds nuw %struct.Image, ptr %4, i32 0, i32 1
  %20 = load ptr, ptr %3, align 8
  %21 = getelementptr inbounds nuw %struct._IMAGE_NT_HEADERS64, ptr %20, i32 0, i32 1
  %22 = getelementptr inbounds nuw %struct._IMAGE_FILE_HEADER, ptr %21, i32 0, i32 2
  %23 = load i32, ptr %22, align 4
  %24 = load ptr, ptr %3, align 8
  %25 = getelementptr inbounds nuw %struct._IMAGE_NT_HEADERS64, ptr %24, i32 0, i32 2
  %26 = getelementptr inbounds nuw %struct._IMAGE_OPTIONAL_HEADER64, ptr %25, i32 0, i32 3
  %27 = load i32, ptr %26, align 4
  %28 = add i32 %23, %27
  %29 = zext i32 %28 to i64
  store i64 %29, ptr %19, align 8
  call void @llvm.memcpy.p0.p0.i64(ptr align 8 %5, ptr align 8 %4, i64 16, i1 false)
  %30 = call zeroext i1 @is_known_image(ptr dead_on_return noundef %5)
  br i1 %30, label %31, label %32
31:
  br label %78
32:
  call void @llvm.memcpy.p0.p0.i64(ptr align 8 %6, ptr align 8 %4, i64 16, i1 false)
  call void @add_table(ptr dead_on_return noundef %6, ptr noundef null, i64 noundef 0)
  %33 = load ptr, ptr %3, align 8
  %34 = ptrtoint ptr %33 to i64
  %35 = add i64 %34, 24
  %36 = load ptr, ptr %3, align 8
  %37 = getelementptr inbounds nuw %struct._IMAGE_NT_HEADERS64, ptr %36, i32 0, i32 1
  %38 = getelementptr inbounds nuw %struct._IMAGE_FILE_HEADER, ptr %37, i32 0, i32 5
  %39 = load i16, ptr %38, align 4
  %40 = zext i16 %39 to i64
  %41 = add i64 %35, %40
  %42 = inttoptr i64 %41 to ptr
  store ptr %42, ptr %7, align 8
  store i64 0, ptr %8, align 8
  br label %43
43:
  %44 = load i64, ptr %8, align 8
  %45 = load ptr, ptr %3, align 8
  %46 = getelementptr inbounds nuw %struct._IMAGE_NT_HEADERS64, ptr %45, i32 0, i32 1
  %47 = getelementptr inbounds nuw %struct._IMAGE_FILE_HEADER, ptr %46, i32 0, i32 1
  %48 = load i16, ptr %47, align 2
  %49 = zext i16 %48 to i64
  %50 = icmp ult i64 %44, %49
  br i1 %50, label %51, label %78
51:
  %52 = load ptr, ptr %7, align 8
  %53 = load i64, ptr %8, align 8
  %54 = getelementptr inbounds nuw %struct._IMAGE_SECTION_HEADER, ptr %52, i64 %53
  %55 = getelementptr inbounds nuw %struct._IMAGE_SECTION_HEADER, ptr %54, i32 0, i32 0
  %56 = getelementptr inbounds [8 x i8], ptr %55, i64 0, i64 0
  %57 = call i32 @memcmp(ptr noundef %56, ptr noundef @"??_C@_08KKMEAJCK@?4llvm_st?$AA@", i64 noundef 8)
  %58 = icmp ne i32 %57, 0
  br i1 %58, label %74, label %59
59:
  %60 = load ptr, ptr %7, align 8
  %61 = load i64, ptr %8, align 8
  %62 = getelementptr inbounds nuw %struct._IMAGE_SECTION_HEADER, ptr %60, i64 %61
  %63 = getelementptr inbounds nuw %struct._IMAGE_SECTION_HEADER, ptr %62, i32 0, i32 1
  %64 = load i32, ptr %63, align 4
  %65 = zext i32 %64 to i64
  %66 = load ptr, ptr %2, align 8
  %67 = load ptr, ptr %7, align 8
  %68 = load i64, ptr %8, align 8
  %69 = getelementptr inbounds nuw %struct._IMAGE_SECTION_HEADER, ptr %67, i64 %68
  %70 = getelementptr inbounds nuw %struct._IMAGE_SECTION_HEADER, ptr %69, i32 0, i32 2
  %71 = load i32, ptr %70, align 4
  %72 = zext i32 %71 to i64
  %73 = getelementptr inbounds nuw i8, ptr %66, i64 %72
  call void @llvm.memcpy.p0.p0.i64(ptr align 8 %9, ptr align 8 %4, i64 16, i1 false)
  call void @add_table(ptr dead_on_return noundef %9, ptr noundef %73, i64 noundef %65)
  br label %74
74:
  br label %75
75:
  %76 = load i64, ptr %8, align 8
  %77 = add i64 %76, 1
  store i64 %77, ptr %8, align 8
  br label %43, !llvm.loop !25
78:
  ret void
}
define internal zeroext i1 @is_known_image(ptr dead_on_return noundef %0) #0 {
  %2 = alloca ptr, align 8
  %3 = alloca i8, align 1
  %4 = alloca i64, align 8
  store ptr %0, ptr %2, align 8
  store i8 0, ptr %3, align 1
  store i64 0, ptr %4, align 8
  br label %5
5:
  %6 = load i64, ptr %4, align 8
  %7 = load i64, ptr @table_count, align 8
  %8 = icmp ult i64 %6, %7
  br i1 %8, label %9, label %38
9:
  %10 = load ptr, ptr @tables, align 8
  %11 = load i64, ptr %4, align 8
  %12 = getelementptr inbounds nuw %struct.Table, ptr %10, i64 %11
  %13 = getelementptr inbounds nuw %struct.Table, ptr %12, i32 0, i32 0
  %14 = getelementptr inbounds nuw %struct.Image, ptr %13, i32 0, i32 0
  %15 = load i64, ptr %14, align 8
  %16 = getelementptr inbounds nuw %struct.Image, ptr %0, i32 0, i32 0
  %17 = load i64, ptr %16, align 8
  %18 = icmp eq i64 %15, %17
  br i1 %18, label %19, label %34
19:
  %20 = load ptr, ptr @tables, align 8
  %21 = load i64, ptr %4, align 8
  %22 = getelementptr inbounds nuw %struct.Table, ptr %20, i64 %21
  %23 = getelementptr inbounds nuw %struct.Table, ptr %22, i32 0, i32 0
  %24 = getelementptr inbounds nuw %struct.Image, ptr %23, i32 0, i32 1
  %25 = load i64, ptr %24, align 8
  %26 = getelementptr inbounds nuw %struct.Image, ptr %0, i32 0, i32 1
  %27 = load i64, ptr %26, align 8
  %28 = icmp eq i64 %25, %27
  br i1 %28, label %29, label %34
29:
  %30 = load ptr, ptr @tables, align 8
  %31 = load i64, ptr %4, align 8
  %32 = getelementptr inbounds nuw %struct.Table, ptr %30, i64 %31
  %33 = getelementptr inbounds nuw %struct.Table, ptr %32, i32 0, i32 3
  store i8 1, ptr %33, align 8
  store i8 1, ptr %3, align 1
  br label %34
34:
  br label %35
35:
  %36 = load i64, ptr %4, align 8
  %37 = add i64 %36, 1
  store i64 %37, ptr %4, align 8
  br label %5, !llvm.loop !26
38:
  %39 = load i8, ptr %3, align 1, !range !7, !noundef !8
  %40 = trunc i8 %39 to i1
  ret i1 %40
}
declare dso_local i32 @memcmp(ptr noundef, ptr noundef, i64 noundef) #3
define internal zeroext i1 @is_safepoint(ptr noundef %0) #0 {
  %2 = alloca i1, align 1
  %3 = alloca ptr, align 8
  %4 = alloca i32, align 4
  store ptr %0, ptr %3, align 8
  store i32 0, ptr %4, align 4
  br label %5
5:
  %6 = load i32, ptr %4, align 4
  %7 = icmp slt i32 %6, 3
  br i1 %7, label %8, label %30
8:
  %9 = load i32, ptr %4, align 4
  %10 = load ptr, ptr %3, align 8
  %11 = getelementptr inbounds nuw %struct.Record, ptr %10, i32 0, i32 3
  %12 = load i16, ptr %11, align 2
  %13 = zext i16 %12 to i32
  %14 = icmp sge i32 %9, %13
  br i1 %14, label %25, label %15
15:
  %16 = load ptr, ptr %3, align 8
  %17 = getelementptr inbounds nuw %struct.Record, ptr %16, i32 0, i32 4
  %18 = load i32, ptr %4, align 4
  %19 = sext i32 %18 to i64
  %20 = getelementptr inbounds [0 x %struct.Location], ptr %17, i64 0, i64 %19
  %21 = getelementptr inbounds nuw %struct.Location, ptr %20, i32 0, i32 0
  %22 = load i8, ptr %21, align 4
  %23 = zext i8 %22 to i32
  %24 = icmp ne i32 %23, 4
  br i1 %24, label %25, label %26
25:
  store i1 false, ptr %2, align 1
  br label %31
26:
  br label %27
27:
  %28 = load i32, ptr %4, align 4
  %29 = add nsw i32 %28, 1
  store i32 %29, ptr %4, align 4
  br label %5, !llvm.loop !27
30:
  store i1 true, ptr %2, align 1
  br label %31
31:
  %32 = load i1, ptr %2, align 1
  ret i1 %32
}
define internal i64 @padded(i64 noundef %0) #0 {
  %2 = alloca i64, align 8
  store i64 %0, ptr %2, align 8
  %3 = load i64, ptr %2, align 8
  %4 = add i64 %3, 7
  %5 = and i64 %4, -8
  ret i64 %5
}
define internal i64 @least(i64 noundef %0, i64 noundef %1) #0 {
  %3 = alloca i64, align 8
  %4 = alloca i64, align 8
  store i64 %1, ptr %3, align 8
  store i64 %0, ptr %4, align 8
  %5 = load i64, ptr %4, align 8
  %6 = load i64, ptr %3, align 8
  %7 = icmp ult i64 %5, %6
  br i1 %7, label %8, label %10
8:
  %9 = load i64, ptr %4, align 8
  br label %12
10:
  %11 = load i64, ptr %3, align 8
  br label %12
12:
  %13 = phi i64 [ %9, %8 ], [ %11, %10 ]
  ret i64 %13
}
define internal i64 @setting(ptr noundef %0) #0 {
  %2 = alloca i64, align 8
  %3 = alloca ptr, align 8
  %4 = alloca ptr, align 8
  %5 = alloca ptr, align 8
  %6 = alloca i64, align 8
  store ptr %0, ptr %3, align 8
  %7 = load ptr, ptr %3, align 8
  %8 = call ptr @getenv(ptr noundef %7)
  store ptr %8, ptr %4, align 8
  %9 = load ptr, ptr %4, align 8
  %10 = icmp ne ptr %9, null
  br i1 %10, label %12, label %11
11:
  store i64 0, ptr %2, align 8
  br label %29
12:
  %13 = load ptr, ptr %4, align 8
  %14 = call i32 @strtoul(ptr noundef %13, ptr noundef %5, i32 noundef 10)
  %15 = zext i32 %14 to i64
  store i64 %15, ptr %6, align 8
  %16 = load ptr, ptr %5, align 8
  %17 = load i8, ptr %16, align 1
  %18 = sext i8 %17 to i32
  %19 = icmp ne i32 %18, 0
  br i1 %19, label %25, label %20
20:
  %21 = load ptr, ptr %4, align 8
  %22 = load i8, ptr %21, align 1
  %23 = sext i8 %22 to i32
  %24 = icmp eq i32 %23, 45
  br i1 %24, label %25, label %27
25:
  %26 = load ptr, ptr %3, align 8
  call void @fail(ptr noundef %26, ptr noundef @"??_C@_0BI@DBOBEND@?5must?5be?5a?5whole?5number?$AA@") #9
  unreachable
27:
  %28 = load i64, ptr %6, align 8
  store i64 %28, ptr %2, align 8
  br label %29
29:
  %30 = load i64, ptr %2, align 8
  ret i64 %30
}
declare dso_local ptr @getenv(ptr noundef) #3
declare dso_local i32 @strtoul(ptr noundef, ptr noundef, i32 noundef) #3
define internal void @next_space(ptr dead_on_unwind noalias writable sret(%struct.Space) align 8 %0, i64 noundef %1) #0 {
  %3 = alloca ptr, align 8
  %4 = alloca i64, align 8
  %5 = alloca i64, align 8
  %6 = alloca %struct.Space, align 8
  %7 = alloca i64, align 8
  %8 = alloca %struct.Space, align 8
  store ptr %0, ptr %3, align 8
  store i64 %1, ptr %4, align 8
  %9 = load i64, ptr getelementptr inbounds nuw (%struct.anon.0, ptr @heap, i32 0, i32 8), align 8
  %10 = icmp ne i64 %9, 0
  %11 = zext i1 %10 to i64
  %12 = select i1 %10, i32 65536, i32 8388608
  %13 = sext i32 %12 to i64
  store i64 %13, ptr %5, align 8
  br label %14
14:
  %15 = load i64, ptr %5, align 8
  %16 = udiv i64 %15, 2
  %17 = load i64, ptr %4, align 8
  %18 = icmp ult i64 %16, %17
  br i1 %18, label %19, label %22
19:
  %20 = load i64, ptr %5, align 8
  %21 = icmp ule i64 %20, 4611686018427387903
  br label %22
22:
  %23 = phi i1 [ false, %14 ], [ %21, %19 ]
  br i1 %23, label %24, label %27
24:
  %25 = load i64, ptr %5, align 8
  %26 = mul i64 %25, 2
  store i64 %26, ptr %5, align 8
  br label %14, !llvm.loop !28
27:
  %28 = load i64, ptr getelementptr inbounds nuw (%struct.Space, ptr getelementptr inbounds nuw (%struct.anon.0, ptr @heap, i32 0, i32 2), i32 0, i32 1), align 8
  %29 = load i64, ptr %4, align 8
  %30 = load i64, ptr %5, align 8
  %31 = call i64 @greatest(i64 noundef %30, i64 noundef %29)
  %32 = icmp uge i64 %28, %31
  br i1 %32, label %33, label %41
33:
  %34 = load i64, ptr getelementptr inbounds nuw (%struct.Space, ptr getelementptr inbounds nuw (%struct.anon.0, ptr @heap, i32 0, i32 2), i32 0, i32 1), align 8
  %35 = udiv i64 %34, 4
  %36 = load i64, ptr %5, align 8
  %37 = icmp ule i64 %35, %36
  br i1 %37, label %38, label %41
38:
  call void @llvm.memcpy.p0.p0.i64(ptr align 8 %0, ptr align 8 getelementptr inbounds nuw (%struct.anon.0, ptr @heap, i32 0, i32 2), i64 16, i1 false)
  %39 = getelementptr inbounds nuw %struct.Space, ptr %6, i32 0, i32 0
  store ptr null, ptr %39, align 8
  %40 = getelementptr inbounds nuw %struct.Space, ptr %6, i32 0, i32 1
  store i64 0, ptr %40, align 8
  call void @llvm.memcpy.p0.p0.i64(ptr align 8 getelementptr inbounds nuw (%struct.anon.0, ptr @heap, i32 0, i32 2), ptr align 8 %6, i64 16, i1 false)
  br label %77
41:
  call void @release(ptr noundef getelementptr inbounds nuw (%struct.anon.0, ptr @heap, i32 0, i32 2))
  %42 = getelementptr inbounds nuw %struct.Space, ptr %0, i32 0, i32 0
  %43 = load i64, ptr %5, align 8
  %44 = load i64, ptr %4, align 8
  %45 = icmp uge i64 %43, %44
  br i1 %45, label %46, label %49
46:
  %47 = load i64, ptr %5, align 8
  %48 = call ptr @map_pages(i64 noundef %47)
  br label %50
49:
  br label %50
50:
  %51 = phi ptr [ %48, %46 ], [ null, %49 ]
  store ptr %51, ptr %42, align 8
  %52 = getelementptr inbounds nuw %struct.Space, ptr %0, i32 0, i32 1
  %53 = load i64, ptr %5, align 8
  store i64 %53, ptr %52, align 8
  %54 = load i64, ptr %4, align 8
  %55 = load i64, ptr %4, align 8
  %56 = udiv i64 %55, 8
  %57 = add i64 %54, %56
  store i64 %57, ptr %7, align 8
  %58 = getelementptr inbounds nuw %struct.Space, ptr %0, i32 0, i32 0
  %59 = load ptr, ptr %58, align 8
  %60 = icmp ne ptr %59, null
  br i1 %60, label %71, label %61
61:
  %62 = load i64, ptr %7, align 8
  %63 = load i64, ptr %4, align 8
  %64 = icmp uge i64 %62, %63
  br i1 %64, label %65, label %71
65:
  %66 = getelementptr inbounds nuw %struct.Space, ptr %8, i32 0, i32 0
  %67 = load i64, ptr %7, align 8
  %68 = call ptr @map_pages(i64 noundef %67)
  store ptr %68, ptr %66, align 8
  %69 = getelementptr inbounds nuw %struct.Space, ptr %8, i32 0, i32 1
  %70 = load i64, ptr %7, align 8
  store i64 %70, ptr %69, align 8
  call void @llvm.memcpy.p0.p0.i64(ptr align 8 %0, ptr align 8 %8, i64 16, i1 false)
  br label %71
71:
  %72 = getelementptr inbounds nuw %struct.Space, ptr %0, i32 0, i32 0
  %73 = load ptr, ptr %72, align 8
  %74 = icmp ne ptr %73, null
  br i1 %74, label %76, label %75
75:
  call void @fail(ptr noundef @"??_C@_0BA@HDMKKBJC@out?5of?5memory?3?5?$AA@", ptr noundef @"??_C@_0CE@MEBKFNFF@the?5system?5has?5no?5more?5for?5the?5h@") #9
  unreachable
76:
  br label %77
77:
  ret void
}
define internal ptr @forward(ptr noundef %0, ptr noundef %1) #0 {
  %3 = alloca ptr, align 8
  %4 = alloca ptr, align 8
  %5 = alloca ptr, align 8
  %6 = alloca ptr, align 8
  %7 = alloca %struct.Space, align 8
  %8 = alloca i32, align 4
  %9 = alloca %struct.Space, align 8
  %10 = alloca ptr, align 8
  %11 = alloca ptr, align 8
  %12 = alloca %struct.Header, align 8
  store ptr %1, ptr %4, align 8
  store ptr %0, ptr %5, align 8
  %13 = load ptr, ptr %4, align 8
  store ptr %13, ptr %6, align 8
  %14 = load ptr, ptr %5, align 8
  %15 = load ptr, ptr %6, align 8
  %16 = getelementptr inbounds nuw %struct.Copying, ptr %15, i32 0, i32 0
  call void @llvm.memcpy.p0.p0.i64(ptr align 8 %7, ptr align 8 %16, i64 16, i1 false)
  %17 = call zeroext i1 @holds(ptr dead_on_return noundef %7, ptr noundef %14)
  br i1 %17, label %40, label %18
18:
  store i32 0, ptr %8, align 4
  br label %19
19:
  %20 = load i64, ptr getelementptr inbounds nuw (%struct.anon.0, ptr @heap, i32 0, i32 8), align 8
  %21 = icmp ne i64 %20, 0
  br i1 %21, label %22, label %25
22:
  %23 = load i32, ptr %8, align 4
  %24 = icmp slt i32 %23, 8
  br label %25
25:
  %26 = phi i1 [ false, %19 ], [ %24, %22 ]
  br i1 %26, label %27, label %38
27:
  %28 = load ptr, ptr %5, align 8
  %29 = load i32, ptr %8, align 4
  %30 = sext i32 %29 to i64
  %31 = getelementptr inbounds [8 x %struct.Space], ptr getelementptr inbounds nuw (%struct.anon.0, ptr @heap, i32 0, i32 3), i64 0, i64 %30
  call void @llvm.memcpy.p0.p0.i64(ptr align 8 %9, ptr align 8 %31, i64 16, i1 false)
  %32 = call zeroext i1 @holds(ptr dead_on_return noundef %9, ptr noundef %28)
  br i1 %32, label %33, label %34
33:
  call void @fail(ptr noundef @"??_C@_0EB@NAIBHFGC@found?5a?5stale?5reference?3?5it?5was?5@", ptr noundef @"??_C@_00CNPNBAHC@?$AA@") #9
  unreachable
34:
  br label %35
35:
  %36 = load i32, ptr %8, align 4
  %37 = add nsw i32 %36, 1
  store i32 %37, ptr %8, align 4
  br label %19, !llvm.loop !29
38:
  %39 = load ptr, ptr %5, align 8
  store ptr %39, ptr %3, align 8
  br label %88
40:
  %41 = load ptr, ptr %5, align 8
  %42 = getelementptr inbounds %struct.Header, ptr %41, i64 -1
  store ptr %42, ptr %10, align 8
  %43 = load ptr, ptr %10, align 8
  %44 = getelementptr inbounds nuw %struct.Header, ptr %43, i32 0, i32 1
  %45 = load i64, ptr %44, align 8
  %46 = icmp ne i64 %45, 0
  br i1 %46, label %47, label %84
47:
  %48 = load i64, ptr getelementptr inbounds nuw (%struct.anon.0, ptr @heap, i32 0, i32 8), align 8
  %49 = icmp ne i64 %48, 0
  br i1 %49, label %50, label %64
50:
  %51 = load ptr, ptr %6, align 8
  %52 = getelementptr inbounds nuw %struct.Copying, ptr %51, i32 0, i32 2
  %53 = load i64, ptr %52, align 8
  %54 = add i64 %53, 1
  store i64 %54, ptr %52, align 8
  %55 = load i64, ptr getelementptr inbounds nuw (%struct.anon.0, ptr @heap, i32 0, i32 10), align 8
  %56 = add i64 %53, %55
  %57 = urem i64 %56, 3
  %58 = icmp ne i64 %57, 0
  br i1 %58, label %59, label %64
59:
  %60 = load ptr, ptr %6, align 8
  %61 = getelementptr inbounds nuw %struct.Copying, ptr %60, i32 0, i32 1
  %62 = load ptr, ptr %61, align 8
  %63 = getelementptr inbounds i8, ptr %62, i64 8
  store ptr %63, ptr %61, align 8
  br label %64
64:
  %65 = load ptr, ptr %6, align 8
  %66 = getelementptr inbounds nuw %struct.Copying, ptr %65, i32 0, i32 1
  %67 = load ptr, ptr %66, align 8
  %68 = load ptr, ptr %10, align 8
  %69 = load ptr, ptr %10, align 8
  %70 = getelementptr inbounds nuw %struct.Header, ptr %69, i32 0, i32 1
  %71 = load i64, ptr %70, align 8
  call void @llvm.memcpy.p0.p0.i64(ptr align 1 %67, ptr align 8 %68, i64 %71, i1 false)
  store ptr %67, ptr %11, align 8
  %72 = load ptr, ptr %10, align 8
  %73 = getelementptr inbounds nuw %struct.Header, ptr %72, i32 0, i32 1
  %74 = load i64, ptr %73, align 8
  %75 = load ptr, ptr %6, align 8
  %76 = getelementptr inbounds nuw %struct.Copying, ptr %75, i32 0, i32 1
  %77 = load ptr, ptr %76, align 8
  %78 = getelementptr inbounds nuw i8, ptr %77, i64 %74
  store ptr %78, ptr %76, align 8
  %79 = load ptr, ptr %10, align 8
  %80 = getelementptr inbounds nuw %struct.Header, ptr %12, i32 0, i32 0
  %81 = load ptr, ptr %11, align 8
  %82 = getelementptr inbounds %struct.Header, ptr %81, i64 1
  store ptr %82, ptr %80, align 8
  %83 = getelementptr inbounds nuw %struct.Header, ptr %12, i32 0, i32 1
  store i64 0, ptr %83, align 8
  call void @llvm.memcpy.p0.p0.i64(ptr align 8 %79, ptr align 8 %12, i64 16, i1 false)
  br label %84
84:
  %85 = load ptr, ptr %10, align 8
  %86 = getelementptr inbounds nuw %struct.Header, ptr %85, i32 0, i32 0
  %87 = load ptr, ptr %86, align 8
  store ptr %87, ptr %3, align 8
  br label %88
88:
  %89 = load ptr, ptr %3, align 8
  ret ptr %89
}
define internal void @forward_fields(ptr noundef %0, ptr noundef %1) #0 {
  %3 = alloca ptr, align 8
  %4 = alloca ptr, align 8
  %5 = alloca ptr, align 8
  %6 = alloca ptr, align 8
  %7 = alloca ptr, align 8
  %8 = alloca ptr, align 8
  store ptr %1, ptr %3, align 8
  store ptr %0, ptr %4, align 8
  %9 = load ptr, ptr %4, align 8
  %10 = getelementptr inbounds %struct.Header, ptr %9, i64 1
  store ptr %10, ptr %5, align 8
  %11 = load ptr, ptr %4, align 8
  %12 = load ptr, ptr %4, align 8
  %13 = getelementptr inbounds nuw %struct.Header, ptr %12, i32 0, i32 1
  %14 = load i64, ptr %13, align 8
  %15 = getelementptr inbounds nuw i8, ptr %11, i64 %14
  store ptr %15, ptr %6, align 8
  %16 = load ptr, ptr %4, align 8
  %17 = getelementptr inbounds nuw %struct.Header, ptr %16, i32 0, i32 0
  %18 = load ptr, ptr %17, align 8
  store ptr %18, ptr %7, align 8
  store ptr @"??_C@_00CNPNBAHC@?$AA@", ptr %8, align 8
  br label %19
19:
  %20 = load ptr, ptr %5, align 8
  %21 = load ptr, ptr %6, align 8
  %22 = icmp ult ptr %20, %21
  br i1 %22, label %23, label %61
23:
  %24 = load ptr, ptr %7, align 8
  %25 = load i8, ptr %24, align 1
  %26 = sext i8 %25 to i32
  %27 = icmp eq i32 %26, 42
  br i1 %27, label %28, label %31
28:
  %29 = load ptr, ptr %7, align 8
  %30 = getelementptr inbounds nuw i8, ptr %29, i32 1
  store ptr %30, ptr %7, align 8
  store ptr %30, ptr %8, align 8
  br label %31
31:
  %32 = load ptr, ptr %7, align 8
  %33 = load i8, ptr %32, align 1
  %34 = icmp ne i8 %33, 0
  br i1 %34, label %37, label %35
35:
  %36 = load ptr, ptr %8, align 8
  store ptr %36, ptr %7, align 8
  br label %37
37:
  %38 = load ptr, ptr %7, align 8
  %39 = load i8, ptr %38, align 1
  %40 = icmp ne i8 %39, 0
  br i1 %40, label %42, label %41
41:
  br label %61
42:
  %43 = load ptr, ptr %7, align 8
  %44 = getelementptr inbounds nuw i8, ptr %43, i32 1
  store ptr %44, ptr %7, align 8
  %45 = load i8, ptr %43, align 1
  %46 = sext i8 %45 to i32
  %47 = icmp eq i32 %46, 114
  br i1 %47, label %48, label %58
48:
  %49 = load ptr, ptr %5, align 8
  %50 = load ptr, ptr %49, align 8
  %51 = icmp ne ptr %50, null
  br i1 %51, label %52, label %58
52:
  %53 = load ptr, ptr %3, align 8
  %54 = load ptr, ptr %5, align 8
  %55 = load ptr, ptr %54, align 8
  %56 = call ptr @forward(ptr noundef %55, ptr noundef %53)
  %57 = load ptr, ptr %5, align 8
  store ptr %56, ptr %57, align 8
  br label %58
58:
  %59 = load ptr, ptr %5, align 8
  %60 = getelementptr inbounds nuw ptr, ptr %59, i32 1
  store ptr %60, ptr %5, align 8
  br label %19, !llvm.loop !30
61:
  ret void
}
define internal void @retire(ptr dead_on_return noundef %0) #0 {
  %2 = alloca ptr, align 8
  %3 = alloca ptr, align 8
  store ptr %0, ptr %2, align 8
  %4 = load i64, ptr getelementptr inbounds nuw (%struct.anon.0, ptr @heap, i32 0, i32 8), align 8
  %5 = icmp ne i64 %4, 0
  br i1 %5, label %6, label %10
6:
  %7 = load i64, ptr getelementptr inbounds nuw (%struct.anon.0, ptr @heap, i32 0, i32 10), align 8
  %8 = urem i64 %7, 8
  %9 = getelementptr inbounds nuw [8 x %struct.Space], ptr getelementptr inbounds nuw (%struct.anon.0, ptr @heap, i32 0, i32 3), i64 0, i64 %8
  br label %11
10:
  br label %11
11:
  %12 = phi ptr [ %9, %6 ], [ getelementptr inbounds nuw (%struct.anon.0, ptr @heap, i32 0, i32 2), %10 ]
  store ptr %12, ptr %3, align 8
  %13 = load ptr, ptr %3, align 8
  call void @release(ptr noundef %13)
  %14 = load ptr, ptr %3, align 8
  call void @llvm.memcpy.p0.p0.i64(ptr align 8 %14, ptr align 8 %0, i64 16, i1 false)
  %15 = load i64, ptr getelementptr inbounds nuw (%struct.anon.0, ptr @heap, i32 0, i32 8), align 8
  %16 = icmp ne i64 %15, 0
  br i1 %16, label %17, label %26
17:
  %18 = getelementptr inbounds nuw %struct.Space, ptr %0, i32 0, i32 0
  %19 = load ptr, ptr %18, align 8
  %20 = icmp ne ptr %19, null
  br i1 %20, label %21, label %26
21:
  %22 = getelementptr inbounds nuw %struct.Space, ptr %0, i32 0, i32 1
  %23 = load i64, ptr %22, align 8
  %24 = getelementptr inbounds nuw %struct.Space, ptr %0, i32 0, i32 0
  %25 = load ptr, ptr %24, align 8
  call void @revoke_pages(ptr noundef %25, i64 noundef %23)
  br label %26
26:
  ret void
}
define internal i64 @greatest(i64 noundef %0, i64 noundef %1) #0 {
  %3 = alloca i64, align 8
  %4 = alloca i64, align 8
  store i64 %1, ptr %3, align 8
  store i64 %0, ptr %4, align 8
  %5 = load i64, ptr %4, align 8
  %6 = load i64, ptr %3, align 8
  %7 = icmp ugt i64 %5, %6
  br i1 %7, label %8, label %10
8:
  %9 = load i64, ptr %4, align 8
  br label %12
10:
  %11 = load i64, ptr %3, align 8
  br label %12
12:
  %13 = phi i64 [ %9, %8 ], [ %11, %10 ]
  ret i64 %13
}
define internal void @release(ptr noundef %0) #0 {
  %2 = alloca ptr, align 8
  %3 = alloca %struct.Space, align 8
  store ptr %0, ptr %2, align 8
  %4 = load ptr, ptr %2, align 8
  %5 = getelementptr inbounds nuw %struct.Space, ptr %4, i32 0, i32 0
  %6 = load ptr, ptr %5, align 8
  %7 = icmp ne ptr %6, null
  br i1 %7, label %8, label %15
8:
  %9 = load ptr, ptr %2, align 8
  %10 = getelementptr inbounds nuw %struct.Space, ptr %9, i32 0, i32 1
  %11 = load i64, ptr %10, align 8
  %12 = load ptr, ptr %2, align 8
  %13 = getelementptr inbounds nuw %struct.Space, ptr %12, i32 0, i32 0
  %14 = load ptr, ptr %13, align 8
  call void @unmap_pages(ptr noundef %14, i64 noundef %11)
  br label %15
15:
  %16 = load ptr, ptr %2, align 8
  %17 = getelementptr inbounds nuw %struct.Space, ptr %3, i32 0, i32 0
  store ptr null, ptr %17, align 8
  %18 = getelementptr inbounds nuw %struct.Space, ptr %3, i32 0, i32 1
  store i64 0, ptr %18, align 8
  call void @llvm.memcpy.p0.p0.i64(ptr align 8 %16, ptr align 8 %3, i64 16, i1 false)
  ret void
}
define internal ptr @map_pages(i64 noundef %0) #0 {
  %2 = alloca i64, align 8
  store i64 %0, ptr %2, align 8
  %3 = load i64, ptr %2, align 8
  %4 = call ptr @VirtualAlloc(ptr noundef null, i64 noundef %3, i32 noundef 12288, i32 noundef 4)
  ret ptr %4
}
define internal void @unmap_pages(ptr noundef %0, i64 noundef %1) #0 {
  %3 = alloca i64, align 8
  %4 = alloca ptr, align 8
  store i64 %1, ptr %3, align 8
  store ptr %0, ptr %4, align 8
  %5 = load i64, ptr %3, align 8
  %6 = load ptr, ptr %4, align 8
  %7 = call i32 @VirtualFree(ptr noundef %6, i64 noundef 0, i32 noundef 32768)
  ret void
}
declare dllimport i32 @VirtualFree(ptr noundef, i64 noundef, i32 noundef) #3
declare dllimport ptr @VirtualAlloc(ptr noundef, i64 noundef, i32 noundef, i32 noundef) #3
define internal zeroext i1 @holds(ptr dead_on_return noundef %0, ptr noundef %1) #0 {
  %3 = alloca ptr, align 8
  %4 = alloca ptr, align 8
  store ptr %1, ptr %3, align 8
  store ptr %0, ptr %4, align 8
  %5 = load ptr, ptr %3, align 8
  %6 = ptrtoint ptr %5 to i64
  %7 = getelementptr inbounds nuw %struct.Space, ptr %0, i32 0, i32 0
  %8 = load ptr, ptr %7, align 8
  %9 = ptrtoint ptr %8 to i64
  %10 = sub i64 %6, %9
  %11 = sub i64 %10, 1
  %12 = getelementptr inbounds nuw %struct.Space, ptr %0, i32 0, i32 1
  %13 = load i64, ptr %12, align 8
  %14 = icmp ult i64 %11, %13
  ret i1 %14
}
define internal void @revoke_pages(ptr noundef %0, i64 noundef %1) #0 {
  %3 = alloca i64, align 8
  %4 = alloca ptr, align 8
  store i64 %1, ptr %3, align 8
  store ptr %0, ptr %4, align 8
  %5 = load i64, ptr %3, align 8
  %6 = load ptr, ptr %4, align 8
  %7 = call i32 @VirtualFree(ptr noundef %6, i64 noundef %5, i32 noundef 16384)
  ret void
}
declare dso_local i32 @fflush(ptr noundef) #3
declare dso_local i32 @fputs(ptr noundef, ptr noundef) #3
declare dllimport ptr @__acrt_iob_func(i32 noundef) #3
declare dso_local void @_Exit(i32 noundef) #8
declare dllimport void @RtlCaptureContext(ptr noundef) #3
define internal void @gather(ptr noundef %0, ptr noundef %1, i64 noundef %2) #0 {
  %4 = alloca i64, align 8
  %5 = alloca ptr, align 8
  %6 = alloca ptr, align 8
  %7 = alloca ptr, align 8
  %8 = alloca ptr, align 8
  %9 = alloca ptr, align 8
  %10 = alloca ptr, align 8
  %11 = alloca ptr, align 8
  %12 = alloca ptr, align 8
  %13 = alloca ptr, align 8
  %14 = alloca i64, align 8
  store i64 %2, ptr %4, align 8
  store ptr %1, ptr %5, align 8
  store ptr %0, ptr %6, align 8
  %15 = load i64, ptr %4, align 8
  %16 = call ptr @find_record(i64 noundef %15)
  store ptr %16, ptr %7, align 8
  %17 = load ptr, ptr %7, align 8
  %18 = icmp ne ptr %17, null
  br i1 %18, label %20, label %19
19:
  br label %102
20:
  %21 = load ptr, ptr %7, align 8
  %22 = getelementptr inbounds nuw %struct.Record, ptr %21, i32 0, i32 4
  %23 = getelementptr inbounds [0 x %struct.Location], ptr %22, i64 0, i64 0
  %24 = getelementptr inbounds %struct.Location, ptr %23, i64 3
  store ptr %24, ptr %8, align 8
  %25 = load ptr, ptr %7, align 8
  %26 = getelementptr inbounds nuw %struct.Record, ptr %25, i32 0, i32 4
  %27 = getelementptr inbounds [0 x %struct.Location], ptr %26, i64 0, i64 0
  %28 = load ptr, ptr %7, align 8
  %29 = getelementptr inbounds nuw %struct.Record, ptr %28, i32 0, i32 3
  %30 = load i16, ptr %29, align 2
  %31 = zext i16 %30 to i32
  %32 = sext i32 %31 to i64
  %33 = getelementptr inbounds %struct.Location, ptr %27, i64 %32
  store ptr %33, ptr %9, align 8
  %34 = load ptr, ptr %8, align 8
  %35 = getelementptr inbounds %struct.Location, ptr %34, i64 -1
  %36 = getelementptr inbounds nuw %struct.Location, ptr %35, i32 0, i32 5
  %37 = load i32, ptr %36, align 4
  %38 = load ptr, ptr %8, align 8
  %39 = sext i32 %37 to i64
  %40 = getelementptr inbounds %struct.Location, ptr %38, i64 %39
  store ptr %40, ptr %8, align 8
  br label %41
41:
  %42 = load ptr, ptr %8, align 8
  %43 = load ptr, ptr %9, align 8
  %44 = icmp ult ptr %42, %43
  br i1 %44, label %45, label %102
45:
  %46 = load ptr, ptr %8, align 8
  %47 = getelementptr inbounds nuw %struct.Location, ptr %46, i32 1
  store ptr %47, ptr %8, align 8
  store ptr %46, ptr %10, align 8
  %48 = load ptr, ptr %10, align 8
  %49 = getelementptr inbounds nuw %struct.Location, ptr %48, i32 0, i32 0
  %50 = load i8, ptr %49, align 4
  %51 = zext i8 %50 to i32
  %52 = icmp eq i32 %51, 2
  br i1 %52, label %53, label %60
53:
  %54 = load ptr, ptr %10, align 8
  %55 = load ptr, ptr %5, align 8
  %56 = call ptr @place_of(ptr noundef %55, ptr noundef %54)
  store ptr %56, ptr %11, align 8
  %57 = load ptr, ptr %11, align 8
  %58 = load ptr, ptr %11, align 8
  %59 = load ptr, ptr %6, align 8
  call void @add_stack_root(ptr noundef %59, ptr noundef %58, ptr noundef %57)
  br label %41, !llvm.loop !31
60:
  %61 = load ptr, ptr %8, align 8
  %62 = getelementptr inbounds nuw %struct.Location, ptr %61, i32 1
  store ptr %62, ptr %8, align 8
  store ptr %61, ptr %12, align 8
  %63 = load ptr, ptr %10, align 8
  %64 = getelementptr inbounds nuw %struct.Location, ptr %63, i32 0, i32 0
  %65 = load i8, ptr %64, align 4
  %66 = zext i8 %65 to i32
  %67 = icmp sge i32 %66, 4
  br i1 %67, label %68, label %69
68:
  br label %41, !llvm.loop !31
69:
  %70 = load ptr, ptr %10, align 8
  %71 = load ptr, ptr %5, align 8
  %72 = call ptr @place_of(ptr noundef %71, ptr noundef %70)
  store ptr %72, ptr %13, align 8
  %73 = load ptr, ptr %12, align 8
  %74 = getelementptr inbounds nuw %struct.Location, ptr %73, i32 0, i32 0
  %75 = load i8, ptr %74, align 4
  %76 = zext i8 %75 to i32
  %77 = icmp slt i32 %76, 4
  br i1 %77, label %78, label %100
78:
  store i64 0, ptr %14, align 8
  br label %79
79:
  %80 = load i64, ptr %14, align 8
  %81 = load ptr, ptr %12, align 8
  %82 = getelementptr inbounds nuw %struct.Location, ptr %81, i32 0, i32 2
  %83 = load i16, ptr %82, align 2
  %84 = zext i16 %83 to i64
  %85 = icmp ult i64 %80, %84
  br i1 %85, label %86, label %99
86:
  %87 = load ptr, ptr %12, align 8
  %88 = load ptr, ptr %5, align 8
  %89 = call ptr @place_of(ptr noundef %88, ptr noundef %87)
  %90 = load i64, ptr %14, align 8
  %91 = getelementptr inbounds nuw i8, ptr %89, i64 %90
  %92 = load ptr, ptr %13, align 8
  %93 = load i64, ptr %14, align 8
  %94 = getelementptr inbounds nuw i8, ptr %92, i64 %93
  %95 = load ptr, ptr %6, align 8
  call void @add_stack_root(ptr noundef %95, ptr noundef %94, ptr noundef %91)
  br label %96
96:
  %97 = load i64, ptr %14, align 8
  %98 = add i64 %97, 8
  store i64 %98, ptr %14, align 8
  br label %79, !llvm.loop !32
99:
  br label %101
100:
  br label %101
101:
  br label %41, !llvm.loop !31
102:
  ret void
}
declare dllimport ptr @RtlLookupFunctionEntry(i64 noundef, ptr noundef, ptr noundef) #3
declare dllimport ptr @RtlVirtualUnwind(i32 noundef, i64 noundef, i64 noundef, ptr noundef, ptr noundef, ptr noundef, ptr noundef, ptr noundef) #3
define internal i64 @read_word(ptr noundef %0) #0 {
  %2 = alloca ptr, align 8
  %3 = alloca i64, align 8
  store ptr %0, ptr %2, align 8
  %4 = load ptr, ptr %2, align 8
  call void @llvm.memcpy.p0.p0.i64(ptr align 8 %3, ptr align 1 %4, i64 8, i1 false)
  %5 = load i64, ptr %3, align 8
  ret i64 %5
}
define internal ptr @find_record(i64 noundef %0) #0 {
  %2 = alloca i64, align 8
  %3 = alloca %struct.Site, align 8
  %4 = alloca ptr, align 8
  store i64 %0, ptr %2, align 8
  %5 = getelementptr inbounds nuw %struct.Site, ptr %3, i32 0, i32 0
  %6 = load i64, ptr %2, align 8
  store i64 %6, ptr %5, align 8
  %7 = getelementptr inbounds nuw %struct.Site, ptr %3, i32 0, i32 1
  store ptr null, ptr %7, align 8
  %8 = load i64, ptr @site_count, align 8
  %9 = icmp ne i64 %8, 0
  br i1 %9, label %10, label %14
10:
  %11 = load i64, ptr @site_count, align 8
  %12 = load ptr, ptr @sites, align 8
  %13 = call ptr @bsearch(ptr noundef %3, ptr noundef %12, i64 noundef %11, i64 noundef 16, ptr noundef @compare_sites)
  br label %15
14:
  br label %15
15:
  %16 = phi ptr [ %13, %10 ], [ null, %14 ]
  store ptr %16, ptr %4, align 8
  %17 = load ptr, ptr %4, align 8
  %18 = icmp ne ptr %17, null
  br i1 %18, label %19, label %23
19:
  %20 = load ptr, ptr %4, align 8
  %21 = getelementptr inbounds nuw %struct.Site, ptr %20, i32 0, i32 1
  %22 = load ptr, ptr %21, align 8
  br label %24
23:
  br label %24
24:
  %25 = phi ptr [ %22, %19 ], [ null, %23 ]
  ret ptr %25
}
define internal ptr @place_of(ptr noundef %0, ptr noundef %1) #0 {
  %3 = alloca ptr, align 8
  %4 = alloca ptr, align 8
  store ptr %1, ptr %3, align 8
  store ptr %0, ptr %4, align 8
  %5 = load ptr, ptr %3, align 8
  %6 = getelementptr inbounds nuw %struct.Location, ptr %5, i32 0, i32 0
  %7 = load i8, ptr %6, align 4
  %8 = zext i8 %7 to i32
  %9 = icmp eq i32 %8, 1
  br i1 %9, label %10, label %11
10:
  call void @fail(ptr noundef @"??_C@_0EE@HAKMHEJC@a?5stack?5map?5keeps?5a?5reference?5in@", ptr noundef @"??_C@_00CNPNBAHC@?$AA@") #9
  unreachable
11:
  %12 = load ptr, ptr %3, align 8
  %13 = getelementptr inbounds nuw %struct.Location, ptr %12, i32 0, i32 3
  %14 = load i16, ptr %13, align 4
  %15 = zext i16 %14 to i32
  %16 = load ptr, ptr %4, align 8
  %17 = call i64 @frame_register(ptr noundef %16, i32 noundef %15)
  %18 = load ptr, ptr %3, align 8
  %19 = getelementptr inbounds nuw %struct.Location, ptr %18, i32 0, i32 5
  %20 = load i32, ptr %19, align 4
  %21 = sext i32 %20 to i64
  %22 = add i64 %17, %21
  %23 = inttoptr i64 %22 to ptr
  ret ptr %23
}
define internal void @add_stack_root(ptr noundef %0, ptr noundef %1, ptr noundef %2) #0 {
  %4 = alloca ptr, align 8
  %5 = alloca ptr, align 8
  %6 = alloca ptr, align 8
  %7 = alloca i64, align 8
  %8 = alloca %struct.Root, align 8
  store ptr %2, ptr %4, align 8
  store ptr %1, ptr %5, align 8
  store ptr %0, ptr %6, align 8
  %9 = load ptr, ptr %5, align 8
  %10 = call i64 @read_word(ptr noundef %9)
  store i64 %10, ptr %7, align 8
  %11 = load i64, ptr %7, align 8
  %12 = icmp ne i64 %11, 0
  br i1 %12, label %14, label %13
13:
  br label %41
14:
  %15 = load ptr, ptr %6, align 8
  %16 = getelementptr inbounds nuw %struct.Roots, ptr %15, i32 0, i32 1
  %17 = load i64, ptr %16, align 8
  %18 = load ptr, ptr %6, align 8
  %19 = getelementptr inbounds nuw %struct.Roots, ptr %18, i32 0, i32 0
  %20 = load ptr, ptr %19, align 8
  %21 = call ptr @with_room(ptr noundef %20, i64 noundef %17, i64 noundef 24)
  %22 = load ptr, ptr %6, align 8
  %23 = getelementptr inbounds nuw %struct.Roots, ptr %22, i32 0, i32 0
  store ptr %21, ptr %23, align 8
  %24 = load ptr, ptr %6, align 8
  %25 = getelementptr inbounds nuw %struct.Roots, ptr %24, i32 0, i32 0
  %26 = load ptr, ptr %25, align 8
  %27 = load ptr, ptr %6, align 8
  %28 = getelementptr inbounds nuw %struct.Roots, ptr %27, i32 0, i32 1
  %29 = load i64, ptr %28, align 8
  %30 = add i64 %29, 1
  store i64 %30, ptr %28, align 8
  %31 = getelementptr inbounds nuw %struct.Root, ptr %26, i64 %29
  %32 = getelementptr inbounds nuw %struct.Root, ptr %8, i32 0, i32 0
  %33 = load ptr, ptr %4, align 8
  store ptr %33, ptr %32, align 8
  %34 = getelementptr inbounds nuw %struct.Root, ptr %8, i32 0, i32 1
  %35 = load i64, ptr %7, align 8
  store i64 %35, ptr %34, align 8
  %36 = getelementptr inbounds nuw %struct.Root, ptr %8, i32 0, i32 2
  %37 = load ptr, ptr %4, align 8
  %38 = call i64 @read_word(ptr noundef %37)
  %39 = load i64, ptr %7, align 8
  %40 = sub i64 %38, %39
  store i64 %40, ptr %36, align 8
  call void @llvm.memcpy.p0.p0.i64(ptr align 8 %31, ptr align 8 %8, i64 24, i1 false)
  br label %41
41:
  ret void
}
declare dso_local ptr @bsearch(ptr noundef, ptr noundef, i64 noundef, i64 noundef, ptr noundef) #3
define internal i64 @frame_register(ptr noundef %0, i32 noundef %1) #0 {
  %3 = alloca i32, align 4
  %4 = alloca ptr, align 8
  store i32 %1, ptr %3, align 4
  store ptr %0, ptr %4, align 8
  %5 = load ptr, ptr %4, align 8
  %6 = getelementptr inbounds nuw %struct.Frame, ptr %5, i32 0, i32 0
  %7 = getelementptr inbounds nuw i8, ptr %6, i64 120
  %8 = load i32, ptr %3, align 4
  %9 = urem i32 %8, 16
  %10 = zext i32 %9 to i64
  %11 = getelementptr inbounds nuw [16 x i8], ptr @frame_register.encodings, i64 0, i64 %10
  %12 = load i8, ptr %11, align 1
  %13 = zext i8 %12 to i32
  %14 = mul nsw i32 8, %13
  %15 = sext i32 %14 to i64
  %16 = getelementptr inbounds i8, ptr %7, i64 %15
  %17 = call i64 @read_word(ptr noundef %16)
  ret i64 %17
}
attributes #0 = { nounwind uwtable "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #1 = { nocallback nofree nounwind willreturn memory(argmem: readwrite) }
attributes #2 = { nocallback nofree nounwind willreturn memory(argmem: write) }
attributes #3 = { "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #4 = { nocallback nofree nosync nounwind speculatable willreturn memory(none) }
attributes #5 = { noinline nounwind uwtable "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #6 = { noreturn nounwind uwtable "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #7 = { allocsize(1) "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #8 = { noreturn "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #9 = { noreturn }
attributes #10 = { allocsize(1) }
!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2, !3, !4, !5, !6}
!0 = distinct !DICompileUnit(language: DW_LANG_C11, file: !1, isOptimized: true, runtimeVersion: 0, emissionKind: NoDebug, splitDebugInlining: false, nameTableKind: None)
!1 = !DIFile(filename: "runtime/runtime.c", directory: ".")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = !{i32 1, !"wchar_size", i32 2}
!4 = !{i32 8, !"PIC Level", i32 2}
!5 = !{i32 7, !"uwtable", i32 2}
!6 = !{i32 1, !"MaxTLSAlign", i32 65536}
!7 = !{i8 0, i8 2}
!8 = !{}
!9 = distinct !{!9, !10}
!10 = !{!"llvm.loop.mustprogress"}
!11 = distinct !{!11, !10}
!12 = distinct !{!12, !10}
!13 = distinct !{!13, !10}
!14 = distinct !{!14, !10}
!15 = distinct !{!15, !10}
!16 = distinct !{!16, !10}
!17 = distinct !{!17, !10}
!18 = distinct !{!18, !10}
!19 = distinct !{!19, !10}
!20 = distinct !{!20, !10}
!21 = distinct !{!21, !10}
!22 = distinct !{!22, !10}
!23 = distinct !{!23, !10}
!24 = distinct !{!24, !10}
!25 = distinct !{!25, !10}
!26 = distinct !{!26, !10}
!27 = distinct !{!27, !10}
!28 = distinct !{!28, !10}
!29 = distinct !{!29, !10}
!30 = distinct !{!30, !10}
!31 = distinct !{!31, !10}
!32 = distinct !{!32, !10}
