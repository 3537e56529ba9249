# As pure Python, with the library in its ordinary place, so that the wheel is tagged py3-none.
install_subdir(
  'actium',
  install_dir: import('python').find_installation(pure: true).get_install_dir(),
  exclude_directories: '__pycache__',
  install_tag: 'python-runtime',
)
