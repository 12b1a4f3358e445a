// The half of the checker that judges the host, its callbacks, and copies and fills.
#pragma once

#include "checker/diagnosis.hpp"
#include "checker/ordering.hpp"
#include "runtime/image.hpp"

namespace stepwise_cpu {

class OutsideKernels : public Observer {
 public:
  explicit OutsideKernels(bool lockstep) : Observer(Mode::check, lockstep) {}

  void task_began(const Task& task, const Clock& settled) override;
  void task_ended() override;
  void call_refused(Address caller, const std::string& what) override;
  void output_lost(Address code) override;
  void access_by_host(Address address, std::size_t bytes, Use use,
                      Address code) override;
  void allocated(Allocation& allocation) override;
  void touched(Allocation& allocation, Address address, std::size_t bytes,
               Use use) override;
  void host_buffer(Address address, std::size_t bytes, std::size_t room,
                   Address caller) override;

 protected:
  // Rivals are the other tasks, and stretches of the host, that could run just now.
  void compare_with_rivals(const Cell& cell, const Access& access, Address address) {
    for (const Access* earlier : {&cell.write, &cell.latest, &cell.other}) {
      const Stint* rival = rivals_.rival_at(earlier->time);
      if (rival != nullptr && !may_overlap(earlier->use(), access.use()))
        diagnosis_.race_of_tasks({address, *earlier, access}, *rival,
                                 rivals_.present());
    }
  }

  const Address base_ = image::base();
  Ordering ordering_;
  Diagnosis diagnosis_;
  Rivals rivals_;

 private:
  void compare_and_keep(Allocation& allocation, Address address, std::size_t bytes,
                        Use use, Address code, bool keep);
};

}  // namespace stepwise_cpu
