// A matrix that a step reads or writes, with a copy on the host and on the device.
#pragma once

#include <iosfwd>
#include <memory>
#include <string>
#include <utility>

#include "stepwise/guarded_memory.hpp"
#include "stepwise/matrix.hpp"
#include "stepwise/print.hpp"

namespace stepwise {

// What the driver does with an operand, whatever its element type.
class AnyOperand {
 public:
  explicit AnyOperand(std::string name) : name_(std::move(name)) {}
  virtual ~AnyOperand() = default;

  const std::string& name() const { return name_; }

  virtual double bytes() const = 0;
  virtual void place(Index offset, bool guards) = 0;
  virtual void release() = 0;
  virtual void before_call() {}

  // Brings back what the last call did. Returns the harm that it did here, if any.
  virtual std::string collect() = 0;

  virtual void print(std::ostream& out) const = 0;

 private:
  std::string name_;
};

template <class T>
class Operand : public AnyOperand {
 public:
  Operand(std::string name, Matrix<T> values)
      : AnyOperand(std::move(name)), host_(std::move(values)) {}

  const Matrix<T>& host() const { return host_; }

  double bytes() const override { return static_cast<double>(host_.bytes()); }

  void place(Index offset, bool guards) override {
    memory_ =
        std::make_unique<GuardedMemory>(host_.bytes(), offset * sizeof(T), guards);
  }

  void release() override { memory_.reset(); }

  std::string collect() override {
    return memory().guards_intact() ? "" : "the step wrote outside " + name();
  }

  void print(std::ostream& out) const override { stepwise::print(name(), host_, out); }

 protected:
  GuardedMemory& memory() { return *memory_; }

  Matrix<T> host_;

 private:
  std::unique_ptr<GuardedMemory> memory_;
};

// Uploaded once. The step must leave it as it was.
template <class T>
class Input : public Operand<T> {
 public:
  using Operand<T>::Operand;

  const T* device() { return reinterpret_cast<const T*>(this->memory().data()); }

  void place(Index offset, bool guards) override {
    Operand<T>::place(offset, guards);
    this->memory().upload(this->host_.data());
  }

  std::string collect() override {
    if (this->memory().equals(this->host_.data())) return Operand<T>::collect();
    return "the step changed its input " + this->name();
  }
};

// Poisoned before every call, so an entry that the step skips or adds to is a NaN.
template <class T>
class Output : public Operand<T> {
 public:
  using Operand<T>::Operand;

  T* device() { return reinterpret_cast<T*>(this->memory().data()); }

  void before_call() override { this->memory().poison(); }

  std::string collect() override {
    this->memory().download(this->host_.data());
    return Operand<T>::collect();
  }
};

// An output that is changed in place, and so is restored before every call, not
// poisoned.
template <class T>
class InPlace : public Output<T> {
 public:
  InPlace(std::string name, Matrix<T> values)
      : Output<T>(std::move(name), values), before_(std::move(values)) {}

  const Matrix<T>& before() const { return before_; }

  void place(Index offset, bool guards) override {
    Operand<T>::place(offset, guards);
    saved_ = DeviceBuffer<T>(before_.size());
    saved_.upload(before_);
  }

  void release() override {
    Operand<T>::release();
    saved_ = DeviceBuffer<T>();
  }

  void before_call() override {
    check(cudaMemcpyAsync(this->device(), saved_.data(), saved_.bytes(),
                          cudaMemcpyDeviceToDevice));
  }

  void print(std::ostream& out) const override {
    stepwise::print(this->name() + " before", before_, out);
    stepwise::print(this->name() + " after", this->host_, out);
  }

 private:
  Matrix<T> before_;
  DeviceBuffer<T> saved_;
};

}  // namespace stepwise
