// Says where a program was when its processor time ran out, as in an endless loop.
#pragma once

namespace stepwise_cpu {

// Does nothing unless that time is limited. The program still ends by SIGXCPU.
void explain_overtime();

}  // namespace stepwise_cpu
