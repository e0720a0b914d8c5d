# Serves Debian's Redmine on loopback with its REST service on. Arguments: the port, and a file for the API key.
require './config/environment'
$LOAD_PATH.concat(Dir['/usr/share/rubygems-integration/all/gems/webrick-*/lib'])
require 'webrick'

Setting.rest_api_enabled = '1'
admin = User.find_by(login: 'admin')
admin.update_column(:must_change_passwd, false)
File.write(ARGV[1], admin.api_key)
Rack::Handler::WEBrick.run(Rails.application, Host: '127.0.0.1', Port: ARGV[0].to_i, AccessLog: [])
