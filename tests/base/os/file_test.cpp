#include "lib/base/core/error.hpp"
#include "lib/base/os/file.hpp"
#include "tests/support/harness.hpp"

namespace hexarena {

TEST(AtomicFile, LeavesTheOldFileAndNoLitterUnlessCommitted) {
    const test::Sandbox box;
    const auto path = box.write("a.txt", "old");
    {
        AtomicFile file(path);
        file.write(std::string(1 << 20, 'x'));
    }
    EXPECT_EQ(box.run("ls -A; cat a.txt").out, "a.txt\nold");
    write_file(path, "new");
    EXPECT_EQ(box.run("ls -A; cat a.txt").out, "a.txt\nnew");
}

TEST(AtomicFile, KeepsLinksAndPermissions) {
    const test::Sandbox box;
    box.run("echo old > real; chmod 600 real; ln -s real link");
    write_file(box / "link", "new");
    EXPECT_EQ(box.run("readlink link; stat -c %a real; cat real").out, "real\n600\nnew");
}

TEST(AtomicFile, NamesTheFileAndTheCause) {
    EXPECT_THAT([] { write_file("/dev/full", "x"); },
                ThrowsMessage<Error>("cannot write /dev/full: No space left on device"));
    EXPECT_THAT([] { read_file("/no/such"); },
                ThrowsMessage<Error>("cannot read /no/such: No such file or directory"));
}

TEST(FileLock, HasOneHolderAtATime) {
    const test::Sandbox box;
    auto lock = try_to_lock(box / "file");
    ASSERT_TRUE(lock);
    EXPECT_FALSE(try_to_lock(box / "file"));
    lock.reset();
    EXPECT_TRUE(try_to_lock(box / "file"));
}

} // namespace hexarena
