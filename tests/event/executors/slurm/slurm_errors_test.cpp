#include <gtest/gtest.h>

#include "lib/event/executors/slurm/slurm_commands.hpp"

namespace hexarena {

TEST(SlurmError, AnUnreachableOrBusyControllerIsPassing) {
    for (const char* text :
         {"Unable to contact slurm controller (receive failure)",
          "Socket timed out on send/recv operation", "Communication connection failure",
          "Connection refused", "Connection reset by peer", "Connection timed out reading",
          "Transport endpoint is not connected", "Slurm backup controller in standby mode",
          "Controller is in standby mode, try a different controller",
          "Rate limit exceeded, please retry later", "Unable to create job record, try again",
          "MaxJobCount limit reached", "Requested nodes are busy",
          "Resource temporarily unavailable", "Job can not be altered now, try again later",
          "I/O error writing script/environment to file", "Protocol authentication error"}) {
        EXPECT_TRUE(SlurmError(text).is_passing()) << text;
    }
}

TEST(QueueEntry, IsStuckOnlyForAReasonThatWaitingCannotMend) {
    const auto is_stuck = [](const char* reason) {
        return QueueEntry{.state = "PENDING", .reason = reason}.is_stuck();
    };
    for (const char* reason :
         {"QOSMinCpuNotSatisfied", "QOSMinGRES", "QOSMinMemory", "QOSMaxCpuPerNode",
          "AssocMaxMemPerNode", "MaxMemPerLimit", "ReservationDeleted"}) {
        EXPECT_TRUE(is_stuck(reason)) << reason;
    }
    for (const char* reason : {"Priority", "Resources", "QOSMaxJobsPerUserLimit", "Reservation"}) {
        EXPECT_FALSE(is_stuck(reason)) << reason;
    }
}

TEST(SlurmError, AWrongRequestIsNotPassing) {
    for (const char* text :
         {"Invalid partition name specified", "Invalid qos specification",
          "Invalid account or account/partition combination specified",
          "Requested node configuration is not available", "Access/permission denied",
          "Requested time limit is invalid (missing or exceeds some limit)"}) {
        EXPECT_FALSE(SlurmError(text).is_passing()) << text;
    }
}

} // namespace hexarena
