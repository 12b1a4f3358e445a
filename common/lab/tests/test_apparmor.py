"""Where Ubuntu forbids bubblewrap's namespaces, the grader names the cure."""

import os
from unittest import mock

from grader import sandbox
from grader.sandbox import Sandbox
from scripting import Scratch, main


class AppArmor(Scratch):
    def obstacle(self, complaint, setting="1", user=1000):
        self.tool("bwrap", f"echo 'bwrap: {complaint}'; exit 1")
        switch = self.write(sandbox.APPARMOR.name, f"{setting}\n")
        with (
            mock.patch.dict(os.environ, self.tools_first),
            mock.patch.object(os, "geteuid", lambda: user),
            mock.patch.object(os, "chown"),
            mock.patch.object(sandbox, "APPARMOR", switch),
        ):
            return Sandbox("bubblewrap", ()).obstacle()

    def test_ubuntus_refusals_name_the_cure(self):
        for complaint in (
            "setting up uid map: Permission denied",
            "loopback: Failed RTM_NEWADDR: Operation not permitted",
        ):
            self.assertEqual(
                self.obstacle(complaint).splitlines()[::2],
                [
                    f"bwrap: {complaint}",
                    "  sudo sysctl -w kernel.apparmor_restrict_unprivileged_userns=0",
                ],
            )

    def test_other_refusals_do_not(self):
        denied = "setting up uid map: Permission denied"
        self.assertNotIn("sysctl", self.obstacle(denied, setting="0"))
        self.assertNotIn("sysctl", self.obstacle(denied, user=0))
        self.assertNotIn("sysctl", self.obstacle("No permissions to create namespace"))


if __name__ == "__main__":
    main()
